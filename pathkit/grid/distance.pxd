cimport cython

from pathkit.grid.lattice cimport Lattice

@cython.final
cdef class Metric:
    cdef Lattice lattice
    cdef double period_x, period_y

    cdef double x_in(self, int column, int row) noexcept nogil
    cdef double y_in(self, int column, int row) noexcept nogil
    cdef double x_of(self, int node) noexcept nogil
    cdef double y_of(self, int node) noexcept nogil
    cdef double gap_x(self, double x, double low, double high) noexcept nogil
    cdef double gap_y(self, double y, double low, double high) noexcept nogil
    cdef double length(self, double gap_x, double gap_y, double per_short_axis) noexcept nogil
    cdef double squared(self, double gap_x, double gap_y) noexcept nogil
    cdef double steps_between(self, int node, int other, bint has_diagonals) noexcept nogil

@cython.final
cdef class Destinations:
    cdef Metric metric
    cdef double[24] low_xs, high_xs, low_ys, high_ys, remaining
    cdef int count
    cdef double per_short_axis
    cdef bint is_euclidean

    cdef void begin(self, double per_short_axis, bint is_euclidean) noexcept nogil
    cdef void add(self, int node, double remaining) noexcept nogil
    cdef void widen_last(self, int node) noexcept nogil
    cdef double distance(self, int node, int first) noexcept nogil

cdef double _gap(double place, double low, double high, double period) noexcept nogil

cimport cython

from pathkit.grid.chains cimport Chains
from pathkit.grid.ruler cimport Ruler
from pathkit.grid.table cimport CellTable
from pathkit.routing.gauge cimport Gauge

@cython.final
cdef class Target:
    cdef CellTable table
    cdef Chains links
    cdef Ruler ruler
    cdef int[::1] goals
    cdef int goal, goal_count, within, left, top, right, bottom, beacon_count
    cdef double[24] low_xs, high_xs, low_ys, high_ys, bases
    cdef double[::1] by_link, without_link
    cdef Gauge gauge
    cdef double per_short_axis
    cdef bint is_euclidean, is_gauged

    cdef void set_one(self, int goal, int within) noexcept nogil
    cdef set_many(self, object goals)
    cdef bint contains(self, int node) noexcept nogil
    cdef inline int _goal(self, int index) noexcept nogil
    cdef void set_gauge(self) noexcept nogil
    cdef place_beacons(self, double per_short_axis, bint is_euclidean)
    cdef _add_link_beacons(self)
    cdef int _most_useful_link(self) noexcept nogil
    cdef void _add_beacon(self, int node, double base) noexcept nogil
    cdef void _widen_beacon(self, int node) noexcept nogil
    cdef double distance(self, int node, int first_beacon) noexcept nogil

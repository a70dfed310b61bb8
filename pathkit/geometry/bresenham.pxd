cimport cython

from pathkit.grid.lattice cimport Lattice
from pathkit.grid.table cimport CellTable

@cython.final
cdef class DigitalLine:
    cdef CellTable table
    cdef Lattice lattice
    cdef int[9] direction_by_signs
    cdef int steps, ray, sweep, sweeps

    cdef int aim(self, int du, int dv) noexcept nogil
    cdef bint is_legal(self, Py_ssize_t node, double cost, double most_cost) noexcept nogil
    cdef void draw(self, int[::1] cells, Py_ssize_t first) noexcept nogil
    cdef int direction_by(self, int sign_u, int sign_v) noexcept nogil
    cdef inline long long _slope(self) noexcept nogil

cdef int fewest_steps(int across, int down, bint has_diagonals) noexcept nogil
cdef int ray_steps(int across, int down, bint has_diagonals) noexcept nogil

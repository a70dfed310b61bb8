cimport cython

from pathkit.grid.cost_range cimport CostRange

cdef class Watcher:
    cdef void changed(self, int left, int top, int right, int bottom) noexcept nogil

@cython.final
cdef class CellTable:
    cdef int width, height, origin_x, origin_y, step_mask
    cdef bint has_diagonals
    cdef double diagonal_cost
    cdef readonly double[::1] own_costs, costs
    cdef readonly unsigned char[::1] walls
    cdef unsigned char[::1] moves, moves_by_window
    cdef readonly CostRange cost_range
    cdef list watchers
    cdef readonly object lock
    cdef readonly long long version

    cpdef int find_node(self, str name, object cell) except -2
    cpdef int node_of(self, str name, object cell) except -1
    cpdef cell_of(self, int node)
    cpdef bint is_open(self, int node) noexcept
    cpdef int moves_at(self, int node) noexcept
    cdef bint is_uniform(self) noexcept nogil
    cpdef set_walls(self, int[::1] nodes, bint wall)
    cpdef set_own_costs(self, int[::1] nodes, double cost)
    cdef _settle(self, int[::1] nodes)
    cdef inline double _applying_cost(self, int node) noexcept nogil
    cdef _refresh(self, int left, int top, int right, int bottom)
    cdef void _refresh_moves(self, int row, int left, int right) noexcept nogil
    cdef inline int _open_bits(self, int column, int row) noexcept nogil

cimport cython

from pathkit.grid.linked_lists cimport LinkedLists
from pathkit.grid.cost_range cimport CostRange
from pathkit.grid.lattice cimport Lattice
from pathkit.grid.layers cimport Layers
from pathkit.grid.cost_sources cimport CostSource

cdef class Watcher:
    cdef void changed(self, int left, int top, int right, int bottom) noexcept nogil
    cdef void eased(self, int left, int top, int right, int bottom) noexcept nogil

@cython.final
cdef class CellTable:
    cdef readonly Lattice lattice
    cdef readonly CostSource source
    cdef Layers layers
    cdef LinkedLists links, backlinks
    cdef int width, height, sides_needed, marked_count, callbacks
    cdef readonly int step_mask
    cdef readonly bint has_diagonals
    cdef bint may_ease
    cdef double diagonal_cost
    cdef int[8] offsets, window_bits
    cdef readonly double[::1] costs
    cdef int[::1] columns
    cdef unsigned char[::1] moves, marks, barred, moves_by_window
    cdef readonly CostRange cost_range
    cdef readonly list watchers
    cdef readonly object square_rules
    cdef readonly long long version

    cpdef bint is_open(self, int node) noexcept nogil
    cdef bint is_uniform(self) noexcept nogil
    cdef bint is_plain(self) noexcept nogil
    cdef bint is_barred(self, int node, int direction, bint walls_only) noexcept nogil
    cdef bint passes_corner(self, int node, int direction, bint left_open, bint right_open, bint walls_only) noexcept nogil
    cdef inline bint _is_clear_via(self, int node, int first, int second, bint walls_only) noexcept nogil
    cdef update(self, int[::1] nodes, long long version, bint always, bint may_ease)
    cdef rebuild(self, long long version)
    cdef _refresh_all(self)
    cdef _refresh_around(self, int node)
    cdef _refresh(self, int left, int top, int right, int bottom)
    cdef void _shift_in_row(self, int row, int left, int right) noexcept nogil
    cdef inline void _mark(self, int column, int row) noexcept nogil
    cdef inline bint _is_uneven(self, int node) noexcept nogil
    cdef bint _is_fenced(self, int column, int row) noexcept nogil
    cdef int _moves_by_lattice(self, int column, int row, bint is_fenced) noexcept nogil

cdef void _slide_window(int[::1] columns, unsigned char[::1] moves_by_window, unsigned char[::1] moves, Py_ssize_t first, int left, int right) noexcept nogil

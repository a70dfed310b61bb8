cimport cython

from pathkit.geometry cimport bresenham
from pathkit.grid.lattice cimport Lattice
from pathkit.grid.steps cimport Steps
from pathkit.grid.table cimport CellTable
from pathkit.routing.spaces.astar cimport GridSpace
from pathkit.search.tree cimport Tree

@cython.final
cdef class PathBuffer:
    cdef Steps steps
    cdef CellTable table
    cdef Lattice lattice
    cdef object storage
    cdef int[::1] cells, repeats
    cdef double[::1] spent
    cdef int last, width
    cdef bint is_uniform, is_plain, is_square, has_any_steps

    cdef void begin(self, bint has_any_steps) noexcept nogil
    cdef int resize(self, int last) except -1 nogil
    cdef _reserve(self, int last)
    cdef load(self, list nodes)
    cdef int reconstruct(self, GridSpace space, int record, bint has_any_steps) except -1 nogil
    cdef inline int _fill_jump(self, GridSpace space, int step, int parent) noexcept nogil
    cdef inline int _steps_between(self, int parent, int node) noexcept nogil
    cdef void cut_loops(self, Tree tree) noexcept nogil
    cdef double total_cost(self) noexcept nogil
    cdef inline int _is_diagonal(self, int step) noexcept nogil
    cdef inline bint _is_irregular(self, int node) noexcept nogil
    cdef bint is_leap(self, int step) noexcept nogil
    cdef list leaps(self)
    cdef export(self)
    cdef int to_cells(self) noexcept nogil
    cdef int node(self, int step) noexcept nogil
    cdef void set_node(self, int step, int node) noexcept nogil
    cdef inline void _set(self, Py_ssize_t step, int u, int v) noexcept nogil

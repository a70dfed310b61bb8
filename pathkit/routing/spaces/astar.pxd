from pathkit.grid.steps cimport Steps
from pathkit.grid.table cimport CellTable
from pathkit.routing.config cimport SearchConfig
from pathkit.routing.spaces.heuristic cimport HeuristicSpace
from pathkit.routing.spaces.goals cimport Goals
from pathkit.search.tree cimport Tree

cdef class GridSpace(HeuristicSpace):
    cdef Steps steps
    cdef double[::1] cell_costs
    cdef unsigned char[::1] moves, marks, onward
    cdef int[8] dx, dy
    cdef int[16] offsets, charged_offsets
    cdef int[9] direction_by_signs
    cdef double[8] step_units
    cdef int[::1] move_counts
    cdef short[::1] directions_in
    cdef int[64] batch_nodes, batch_xs, batch_ys, batch_moves, batch_shifts
    cdef short[512] listed
    cdef int last_inner_node, step_mask, slow_marks
    cdef bint has_diagonals, wants_cheaper, is_reversed, is_uniform, may_prune, prunes, is_staggered
    cdef double near_tie, diagonal_length, round_bias

    cdef configure(self, SearchConfig config)
    cdef apply_config(self, SearchConfig config)
    cdef int expand_batch(self, int count) except -1 nogil
    cdef int direction_of(self, int offset) noexcept nogil
    cdef inline int _direction_of(self, int offset) noexcept nogil
    cdef double units_to(self, int node, int direction) noexcept nogil
    cdef int list_steps(self, int count) noexcept nogil
    cdef inline int _list_moves(self, int count) noexcept nogil
    cdef inline void _price_step(self, int step) noexcept nogil
    cdef inline int _promising_moves(self, int index) noexcept nogil
    cdef inline int _cheaper_moves(self, int node, double cost) noexcept nogil
    cdef inline int _is_cheaper(self, Py_ssize_t node, double cost, int direction) noexcept nogil
    cdef inline double _units(self, Py_ssize_t node, int direction) noexcept nogil
    cdef int expand(self, int record, double cost) except -1 nogil
    cdef int expand_node(self, int record, int node, double cost) except -1 nogil
    cdef double step_units_of(self, Steps steps) noexcept nogil
    cdef int relax_move(self, int record, int node, double cost) except -1 nogil
    cdef int relax_link(self, int record, int node, double cost) except -1 nogil
    cdef void locate_batch(self, int count) noexcept nogil
    cdef inline int _arrival(self, int dx, int dy) noexcept nogil
    cdef int arrival(self, int dx, int dy) noexcept nogil

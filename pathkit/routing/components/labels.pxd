from pathkit.grid.lattice cimport Lattice
from pathkit.grid.layers cimport Layers
from pathkit.grid.table cimport CellTable, Watcher

cdef class Components(Watcher):
    cdef Lattice lattice
    cdef Layers layers
    cdef bint may_patch
    cdef double[::1] costs
    cdef unsigned char[::1] moves, marks, pieces
    cdef int[::1] piece_counts, parents, pair_counts, pairs
    cdef long long[::1] epochs, union_epochs, border_epochs
    cdef int[32] first_blocks, blocks_across
    cdef int[256] label_parents
    cdef int[8] offsets
    cdef int[4] outward_moves
    cdef int border, last_here, last_there, label_count
    cdef int width, height, chunk_count, top_level, step_mask, joining_moves
    cdef long long last_epoch, changes
    cdef dict one_way_steps

    cdef _allocate(self)
    cdef void changed(self, int left, int top, int right, int bottom) noexcept nogil
    cdef bint _patch_in_place(self, int column, int row) noexcept nogil
    cdef inline bint _is_open(self, int node, int direction) noexcept nogil
    cdef bint is_current(self) noexcept
    cdef int component_of(self, int node) except -1
    cdef bint are_joined(self, int node, int other) except -1
    cdef int chunk_at(self, int column, int row) noexcept nogil
    cdef int component_of_piece(self, int piece, int chunk) noexcept nogil
    cdef inline int _block(self, int level, int column, int row) noexcept nogil
    cdef inline int _piece(self, int column, int row) noexcept nogil
    cdef int _root(self, int piece, int level, int column, int row) noexcept nogil
    cdef int refresh(self, int level, int column, int row) except -1
    cdef void _join_quarters(self, int level, int left, int top) noexcept nogil
    cdef void _join_border(self, int level, int left, int top, int side) noexcept nogil
    cdef inline bint _is_border_cached(self, int chunk) noexcept nogil
    cdef void _scan_border(self, int level, int left, int top, int side) noexcept nogil
    cdef inline void _join_across(self, int level, int column, int row, int direction) noexcept nogil
    cdef inline void _unite_pieces(self, int level, int piece, int other) noexcept nogil
    cdef inline int _root_of(self, int piece, int level) noexcept nogil
    cdef inline bint _is_mutual(self, int other, int direction) noexcept nogil
    cdef int _label_chunk(self, int left, int top) except -1
    cdef inline int _label_row(self, int row, int left, int right) except -1
    cdef int _label_by_lattice(self, int node) except -1
    cdef inline int _new_label(self) noexcept nogil
    cdef inline void _unite(self, int label, int other) noexcept nogil

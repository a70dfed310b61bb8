from pathkit.grid.table cimport CellTable, Watcher

cdef class JumpCache(Watcher):
    cdef int[::1] words, slots, tiles
    cdef unsigned char[::1] moves
    cdef int[64] entries, summaries
    cdef int width, height, slot_mask, tiles_across, end, last_link
    cdef long long searches
    cdef bint is_enabled, follows_edits, is_precomputed

    cdef void changed(self, int left, int top, int right, int bottom) noexcept nogil
    cdef void find_all(self, int* nodes, int* moves, int count) noexcept nogil
    cdef reset(self, bint is_precomputed)
    cdef _resize(self, int per_cell)
    cdef begin_search(self)
    cdef void prefetch(self, int* nodes, int count) noexcept nogil
    cdef int find(self, int node, int moves) noexcept nogil
    cdef inline int _search(self, int entry, int node, int moves) noexcept nogil
    cdef int end_of(self, int entry) noexcept nogil
    cdef bint has_spare_room(self) noexcept nogil
    cdef bint has_room(self) noexcept nogil
    cdef void commit(self, int node) noexcept nogil
    cdef void register_area(self, int x, int y, int far_x, int far_y) noexcept nogil
    cdef inline bint _is_for(self, int entry, int node, int moves) noexcept nogil
    cdef inline int _slot(self, long long node, int moves) noexcept nogil
    cdef void _clear(self) noexcept nogil

from pathkit.grid.table cimport CellTable, Watcher

cdef class SweepMemo(Watcher):
    cdef long long[::1] words, edited_at
    cdef long long clock
    cdef int width, height, tiles_across, slot_mask
    cdef int[8] dx, dy

    cdef void changed(self, int left, int top, int right, int bottom) noexcept nogil
    cdef int find(self, int node, int direction, int limit) noexcept nogil
    cdef int begin(self, int node, int direction, int steps, int limit, int extent) noexcept nogil
    cdef void add(self, int entry, int node, int sweep_steps, int ray_steps) noexcept nogil
    cdef inline int _entry(self, int node, int direction) noexcept nogil
    cdef bint _is_untouched(self, int entry, int node, int direction) noexcept nogil

from pathkit.grid.table cimport CellTable, Watcher
from pathkit.routing.sweep_memo cimport SweepMemo

cdef class Lanes(Watcher):
    cdef SweepMemo memo
    cdef unsigned char[::1] moves, marks, forced
    cdef unsigned long long[::1] words
    cdef int width
    cdef int[8] dx, dy, offsets, lengths, lane_counts, first_places, first_words

    cdef void changed(self, int left, int top, int right, int bottom) noexcept nogil
    cdef inline int _place(self, int x, int y, int direction) noexcept nogil
    cdef inline int _word_index(self, int direction, int lane, int place) noexcept nogil
    cdef void read_words(self, int index, int direction, int lane, int place) noexcept nogil

from pathkit.grid.table cimport CellTable, Watcher
from pathkit.routing.jps.cache cimport JumpCache

cdef class Bitboards(Watcher):
    cdef JumpCache cache
    cdef unsigned char[::1] moves, marks
    cdef unsigned long long[::1] words, bits
    cdef int width
    cdef int[8] dx, dy, offsets, lengths, strides, first_places, first_words

    cdef void changed(self, int left, int top, int right, int bottom) noexcept nogil
    cdef int place(self, int x, int y, int direction) noexcept nogil
    cdef void read_words(self, int index, int direction, bint has_marks) noexcept nogil
    cdef inline unsigned long long _read_half(self, Py_ssize_t node, Py_ssize_t direction, int count) noexcept nogil

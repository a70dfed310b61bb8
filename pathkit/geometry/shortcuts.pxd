cdef class ShortcutFinder:
    cdef bint is_shortcut(self, int first, int last) noexcept nogil
    cdef int furthest(self, int anchor, int good, int last) noexcept nogil

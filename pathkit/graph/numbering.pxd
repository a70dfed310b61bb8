cimport cython

@cython.final
cdef class Numbering:
    cdef list nodes
    cdef unsigned int[::1] hashes
    cdef int[::1] slots, slot_of
    cdef int slot_mask

    cdef int number(self, object node) except -1
    cdef clear(self)
    cdef inline int _place(self, int number) noexcept
    cdef _grow(self)

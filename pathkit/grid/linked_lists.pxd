cimport cython

@cython.final
cdef class LinkedLists:
    cdef int[::1] heads, nexts, owners, others
    cdef double[::1] costs
    cdef int node_count, used, free
    cdef readonly int count

    cdef int first(self, int node) noexcept nogil
    cpdef add(self, int node, int other, double cost)
    cpdef remove(self, int node, int other, double cost)
    cpdef clear(self)
    cdef _grow(self)

cimport cython

@cython.final
cdef class Tree:
    cdef int[::1] record_of, nodes, parents
    cdef double[::1] costs
    cdef unsigned char[::1] closed
    cdef int size, capacity

    cdef void clear(self) noexcept nogil
    cdef reserve_nodes(self, int node_count)
    cdef reserve_records(self, int record_count)
    cpdef list reached(self, bint closed)

from pathkit.graph.edges cimport Edges

cdef class Traversal:
    cdef object begin, nodes
    cdef Py_ssize_t yielded

cdef int _read(Edges edges, int node, long long expanded, bytearray seen) except -1

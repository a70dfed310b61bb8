cimport cython

@cython.final
cdef class QueryFilter:
    cdef readonly frozenset ignored
    cdef readonly object blocked

    cdef bint matches(self, QueryFilter other) except -1

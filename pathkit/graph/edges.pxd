cimport cython

from pathkit.graph.numbering cimport Numbering

@cython.final
cdef class Edges:
    cdef object source, attribute, networkx_type
    cdef int form, count, parent
    cdef bint is_weighted, is_multigraph, is_directed
    cdef Numbering numbering
    cdef readonly list nodes
    cdef list prefetched
    cdef int[::1] targets
    cdef double[::1] costs

    cpdef open(self, object graph)
    cdef close(self)
    cpdef object expansion_limit(self, object max_expanded)
    cpdef int add_start(self, object start) except -1
    cpdef int add(self, object role, object node) except -1
    cpdef require(self, object role, object node)
    cdef int read(self, int number) except -1
    cpdef tuple read_all(self)
    cdef _detect_form(self, object graph)
    cdef bint _inspect_networkx(self, object graph) except -1
    cdef bint _has_entry(self, object node) except -1
    cdef _refuse_bare_pairs(self, object start)
    cdef object _networkx_neighbors(self, int number)
    cdef _read_networkx(self, object node, object neighbors)
    cdef inline int _add_numbered(self, object node, int target, object cost) except -1
    cdef inline object _weight(self, object attributes)
    cdef _read_collection(self, object node, object neighbors)
    cdef _read_pairs(self, object node, object pairs)
    cdef int _add_edge(self, object node, object neighbor, object cost) except -1

cimport cython

from pathkit.search.frontier cimport Frontier

@cython.final
cdef class Tree:
    cdef int[::1] record_of, nodes, parents
    cdef double[::1] costs
    cdef short[::1] closed
    cdef int[64] batch_records
    cdef double[64] batch_costs
    cdef int[1024] next_parents, next_nodes
    cdef double[1024] next_costs, next_estimates
    cdef object node_map
    cdef Frontier frontier
    cdef Py_ssize_t size, capacity, rule, reopened
    cdef double w, max_cost, trust, lowest_estimate
    cdef bint hit_cost_limit, has_node_map

    cdef begin(self, Frontier frontier, double w, int rule)
    cdef void restart(self) noexcept nogil
    cdef void limit_cost(self, double max_cost, double trust) noexcept nogil
    cdef int relax(self, int parent, int node, double cost, double estimate) except -1 nogil
    cdef int pass_through(self, int parent, int node, double cost, double margin) noexcept nogil
    cdef int reserve_records(self, int count) except -1 nogil
    cdef int drop_dearer(self, int count, double margin) noexcept nogil
    cdef int relax_all(self, int count) except -1 nogil
    cdef inline Py_ssize_t _update_record(self, int parent, Py_ssize_t node, double cost, double estimate) noexcept nogil
    cdef inline double _priority(self, double cost, double estimate) noexcept nogil
    cdef int enqueue(self, int record, double estimate) except -1 nogil
    cdef inline bint _accepts(self, Py_ssize_t record, double cost) noexcept nogil
    cdef void clear(self) noexcept nogil
    cdef release_node_map(self)
    cdef adopt_node_map(self, object node_map)
    cdef adopt_records(self, double[::1] costs, int[::1] parents)
    cdef reserve_nodes(self, int node_count)
    cdef _grow(self, int capacity)

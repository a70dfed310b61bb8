cdef class IdaSpace:
    cdef int[::1] moves
    cdef double[::1] costs, estimates
    cdef long long repeats

    cdef int restart(self) except -1 nogil
    cdef int list_moves(self, double cost, double estimate) except -1 nogil
    cdef bint move(self, int move, double cost) noexcept nogil
    cdef void undo(self, int move) noexcept nogil
    cdef bint is_goal(self) except -1 nogil
    cdef reserve_moves(self, int count)

cdef class NumberedIdaSpace(IdaSpace):
    cdef double[::1] least_costs
    cdef int[::1] listed_in, entered_in, came_from
    cdef int node, this_pass, first_pass

    cdef begin(self, int start)
    cdef reserve_nodes(self, int node_count)
    cdef int list_successors(self, double cost) except -1 nogil
    cdef int restart(self) except -1 nogil
    cdef int list_moves(self, double cost, double estimate) except -1 nogil
    cdef bint move(self, int move, double cost) noexcept nogil
    cdef void undo(self, int move) noexcept nogil
    cdef inline bint _record_cost(self, int node, double cost) noexcept nogil

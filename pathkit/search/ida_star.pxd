cimport cython

from pathkit.search.ida_space cimport IdaSpace

@cython.final
cdef class IdaStar:
    cdef IdaSpace space
    cdef int[::1] moves, depths, path, goal_path
    cdef double[::1] costs, estimates
    cdef double[2] zero_or_infinity
    cdef int size, capacity, depth, goal_depth
    cdef double w, max_cost, trust, start_estimate, cost, estimate, goal_cost
    cdef double lower_bound, slack, threshold, highest_entered, lowest_pruned
    cdef long long expanded, pass_began, last_pass_size, pass_budget
    cdef bint must_expand, ended, found, hit_cost_limit

    cdef begin(self, IdaSpace space, double w, double start_estimate)
    cdef void limit_cost(self, double max_cost, double trust) noexcept nogil
    cdef bint run(self, long long budget) except -1 nogil
    cdef list route(self)
    cdef inline double _priority(self, double cost, double estimate) noexcept nogil
    cdef inline int _expand(self) except -1 nogil
    cdef inline int _enter_next(self) except -1 nogil
    cdef inline void _back_up(self, int depth) noexcept nogil
    cdef inline int _arrive(self, double cost, double estimate) except -1 nogil
    cdef void _meet_goal(self) noexcept nogil
    cdef int _begin_pass(self) except -1 nogil
    cdef int _finish_pass(self) except -1 nogil
    cdef int _abandon_pass(self) except -1 nogil
    cdef _grow(self, int capacity)

cdef class SearchConfig:
    cdef readonly object movement, algorithm, heuristic, function
    cdef readonly double w, overestimate, max_cost
    cdef readonly long long max_expanded
    cdef readonly int within
    cdef int rule
    cdef readonly bint partial, is_exact, is_routine, prunes, must_jump, may_jump, tries_line
    cdef bint is_any_angle, is_ida_star, uses_index, is_field, is_reversed
    cdef SearchConfig fallback

cdef class FloodConfig(SearchConfig):
    pass

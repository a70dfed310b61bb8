cdef class Task:
    cdef readonly bint is_done, is_consistent
    cdef bint needs_gil

    cdef bint solve(self, long long budget) except -1 nogil
    cdef long long expansions(self) noexcept nogil
    cpdef bint advance(self, long long budget, int with_gil=*) except -1
    cdef inline bint _take_turn(self, long long budget, int with_gil, long long left) except -1

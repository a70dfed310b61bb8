cimport cython

@cython.final
cdef class State:
    cdef public double[::1] x, y, speed, radius, velocity_x, velocity_y, moved_x, moved_y
    cdef public double[::1] goal_x, goal_y, within, rest_x, rest_y, rest_slack, pack, seen_version
    cdef public double[::1] aim_x, aim_y, aim_age, beyond_aim, remaining, stalled, squeezing
    cdef public double[::1] heading_x, heading_y, stride, step_x, step_y, push_x, push_y
    cdef public double[::1] drift_x, drift_y, from_x, from_y, elapsed, duration, priority
    cdef public int[::1] kind, status, ground, u, v, is_placed, epoch
    cdef public int[::1] flees, target, goal_u, goal_v, planned_u, planned_v, want, is_planning
    cdef public int[::1] cursor, route_end, aim_kind, aim_cursor, is_disturbed, is_deflected, touches_mate
    cdef public int[::1] node, from_node
    cdef readonly list routes, grounds, free
    cdef readonly int size

    cpdef int claim(self, int kind) except -1
    cpdef release(self, int slot)
    cpdef tuple position(self, int slot)
    cpdef drop_route(self, int slot)
    cdef bint has_order(self, int slot) noexcept
    cdef bint is_resting(self, int slot) noexcept
    cdef bint are_mates(self, int slot, int other) noexcept
    cdef void rest(self, int slot, int status, double slack) noexcept
    cdef void wake(self, int slot) noexcept
    cdef void ask(self, int slot, int want) noexcept
    cdef void reaim(self, int slot) noexcept

cimport cython

@cython.final
cdef class State:
    cdef public double[::1] x, y, speed, radius, velocity_x, velocity_y, moved_x, moved_y
    cdef public double[::1] goal_x, goal_y, within, rest_x, rest_y, rest_slack, seen_version
    cdef public double[::1] corner_x, corner_y, corner_age, beyond_corner, remaining, group_radius
    cdef public double[::1] heading_x, heading_y, step_length, step_x, step_y, push_x, push_y
    cdef public double[::1] trend_x, trend_y, stall_time, squeeze_time
    cdef public double[::1] from_x, from_y, elapsed, duration, priority
    cdef public int[::1] kind, grid_index, u, v, is_placed, status, target, flees, goal_u, goal_v
    cdef public int[::1] request, has_search, epoch, planned_u, planned_v, cursor, route_end
    cdef public int[::1] corner_kind, corner_cursor, is_off_course, is_deflected, touches_group
    cdef public int[::1] node, from_node
    cdef readonly list routes, grids, free
    cdef readonly int size

    cpdef stop(self, int slot)
    cpdef reset(self, int slot)
    cdef bint has_order(self, int slot) noexcept
    cdef bint is_resting(self, int slot) noexcept
    cdef bint share_goal(self, int slot, int other) noexcept
    cdef drop_route(self, int slot)
    cdef void request_route(self, int slot, int urgency) noexcept
    cdef void wait_for_route(self, int slot) noexcept
    cdef int begin_search(self, int slot, double version) noexcept
    cdef bint end_search(self, int slot, int epoch) noexcept
    cdef set_route(self, int slot, route, int cursor, int end)
    cdef void rest(self, int slot, int status, double slack) noexcept
    cdef void wake(self, int slot) noexcept
    cdef void wake_if_resting(self, int slot) noexcept
    cdef void forget_corner(self, int slot) noexcept

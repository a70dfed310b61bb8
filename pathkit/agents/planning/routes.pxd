from pathkit.agents.agent_grid cimport AgentGrid
from pathkit.routing.dijkstra_map cimport DijkstraMap

cdef class Route:
    cdef AgentGrid grid
    cdef readonly int goal_u, goal_v, end
    cdef readonly bint reaches_goal
    cdef public bint is_cut_short

    cpdef int enter(self, int anchor) except -2
    cdef int locate(self, int cursor, int anchor) noexcept
    cpdef int after(self, int cursor) noexcept
    cpdef int node_at(self, int cursor) noexcept
    cdef double remaining(self, int cursor) noexcept
    cdef double cost_from(self, int cursor, int node) noexcept
    cdef bint is_broken(self, int cursor) noexcept

cdef class PathRoute(Route):
    cdef int[::1] nodes
    cdef double[::1] costs_left, cell_costs
    cdef unsigned char[::1] moves
    cdef int last

    cpdef int enter(self, int anchor) except -2
    cdef int locate(self, int cursor, int anchor) noexcept
    cpdef int after(self, int cursor) noexcept
    cpdef int node_at(self, int cursor) noexcept
    cdef double remaining(self, int cursor) noexcept
    cdef double cost_from(self, int cursor, int node) noexcept
    cdef bint is_broken(self, int cursor) noexcept

cdef class FieldRoute(Route):
    cdef public DijkstraMap field
    cdef readonly long long version
    cdef object __weakref__

    cpdef drop_reached(self, list nodes)
    cdef int locate(self, int cursor, int anchor) noexcept
    cpdef int after(self, int cursor) noexcept
    cdef double cost_from(self, int cursor, int node) noexcept

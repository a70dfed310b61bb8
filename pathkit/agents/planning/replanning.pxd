cimport cython

from pathkit.agents.agent_grid cimport AgentGrid
from pathkit.agents.planning.routes cimport Route
from pathkit.agents.state cimport State
from pathkit.geometry cimport segments

@cython.final
cdef class Replanner:
    cdef State state

    cpdef set_goal(self, int slot, double x, double y)
    cpdef review(self)
    cpdef int next_request(self, int urgency, int after) except -2
    cpdef list group_of(self, int slot)
    cpdef int anchor_of(self, int slot) except -2
    cpdef list able_to_share(self, int slot, list group, int goal)
    cpdef double radius_of(self, list group) except -1
    cpdef list begin_search(self, list slots)
    cpdef end_search(self, list slots, list epochs, Route route, double group_radius)
    cpdef wake_chasers(self, int target)
    cdef _move_goal(self, int slot, double x, double y)
    cdef _review_route(self, int slot)

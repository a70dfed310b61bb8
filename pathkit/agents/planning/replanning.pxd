cimport cython

from pathkit.agents.agent_grid cimport AgentGrid
from pathkit.agents.planning.routes cimport Route
from pathkit.agents.state cimport State
from pathkit.geometry cimport segments

@cython.final
cdef class Replanner:
    cdef State state

    cpdef give(self, int slot, double x, double y, int target, bint flees, double within)
    cpdef review(self)
    cpdef int next_wanting(self, int want, int after) except -2
    cpdef list mates_of(self, int slot)
    cpdef int anchor_of(self, int slot) except -2
    cpdef list bound_alike(self, int slot, list mates, int goal)
    cpdef double pack_radius(self, list mates) except -1
    cpdef list claim(self, list slots)
    cpdef hand_over(self, list slots, list epochs, Route route, double pack)
    cpdef stir(self, int target)
    cdef _move_goal(self, int slot, double x, double y)
    cdef _review_route(self, int slot)

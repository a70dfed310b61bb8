cimport cython

from pathkit.agents.agent_grid cimport AgentGrid
from pathkit.agents.stepwise.reservations cimport Reservations
from pathkit.agents.steering.path_following cimport PathFollower
from pathkit.agents.planning.routes cimport Route
from pathkit.agents.state cimport State

@cython.final
cdef class Pibt:
    cdef State state
    cdef PathFollower follower
    cdef Reservations reservations
    cdef dict choices
    cdef set claims, body_cells
    cdef long long round

    cdef dict choose_all(self, list ready)
    cdef bint _choose(self, int slot, int pusher, double ceiling, int depth) except -1
    cdef list _candidates(self, int slot, int pusher, double ceiling)
    cdef double _rank_when_pushed(self, int pusher, int node, double rank) except -1
    cdef bint _is_done(self, int slot) except -1
    cdef update_status(self, int slot, bint is_turn_based)
    cdef bint _is_behind_resting_member(self, int slot) except -1

cimport cython

from pathkit.agents.ground cimport Ground
from pathkit.agents.holdings cimport Holdings
from pathkit.agents.pilot cimport Pilot
from pathkit.agents.routes cimport Route
from pathkit.agents.state cimport State

@cython.final
cdef class Precedence:
    cdef State state
    cdef Pilot pilot
    cdef Holdings holdings
    cdef dict claims, choices
    cdef set fixed
    cdef long long round

    cdef dict choose_all(self, list ready)
    cdef bint _choose(self, int slot, int pusher, double ceiling, int depth) except -1
    cdef list _options(self, int slot, int pusher, double ceiling)
    cdef double _rank_when_pushed(self, int pusher, int node, double rank) except -1
    cdef bint _is_done(self, int slot) except -1
    cdef judge(self, int slot, bint is_turn_based)
    cdef bint _is_behind_resting_mate(self, int slot) except -1

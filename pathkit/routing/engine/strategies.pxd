cimport cython

from pathkit.routing.config cimport SearchConfig
from pathkit.routing.engine.scratch cimport Scratch
from pathkit.routing.paths.reconstruct cimport PathBuffer
from pathkit.routing.paths.straighten cimport Straightener
from pathkit.routing.spaces.astar cimport GridSpace
from pathkit.routing.spaces.ida_star cimport GridIdaSpace
from pathkit.search.best_first cimport BestFirst
from pathkit.search.ida_star cimport IdaStar

cdef class Strategy:
    cdef Scratch scratch
    cdef BestFirst loop
    cdef GridSpace space
    cdef PathBuffer path
    cdef Straightener straightener
    cdef SearchConfig config

    cdef begin(self, SearchConfig config, int start)
    cdef int restart(self, int start) except -1 nogil
    cdef bint run(self, long long budget) except -1 nogil
    cdef long long expansions(self) noexcept nogil
    cdef bint was_cut_short(self) noexcept nogil
    cdef bint build_path(self) except -1 nogil
    cdef bint reconstruct(self) except -1 nogil
    cdef double bound(self) except? -1
    cdef list nodes(self, bint closed)

cdef class JumpPointStrategy(Strategy):
    cdef begin(self, SearchConfig config, int start)

cdef class ThetaStarStrategy(Strategy):
    cdef bint reconstruct(self) except -1 nogil
    cdef double bound(self) except? -1

cdef class IdaStarStrategy(Strategy):
    cdef GridIdaSpace ida_space
    cdef IdaStar ida_star
    cdef int start

    cdef begin(self, SearchConfig config, int start)
    cdef bint run(self, long long budget) except -1 nogil
    cdef long long expansions(self) noexcept nogil
    cdef bint was_cut_short(self) noexcept nogil
    cdef bint reconstruct(self) except -1 nogil
    cdef list nodes(self, bint closed)

@cython.final
cdef class Strategies:
    cdef Scratch scratch
    cdef Strategy stepwise, jump_point, theta_star, ida_star

    cdef Strategy choose(self, SearchConfig config)

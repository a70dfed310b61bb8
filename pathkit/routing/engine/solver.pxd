from pathkit.grid.table cimport CellTable
from pathkit.routing.components.reachability cimport Reachability
from pathkit.routing.config cimport SearchConfig
from pathkit.routing.engine.scratch cimport Scratch
from pathkit.routing.engine.strategies cimport Strategies, Strategy
from pathkit.routing.engine.task cimport Task
from pathkit.routing.index cimport Index
from pathkit.routing.paths cimport results
from pathkit.routing.paths.reconstruct cimport PathBuffer
from pathkit.routing.spaces.goals cimport Goals

cdef class Solver(Task):
    cdef Scratch scratch
    cdef CellTable table
    cdef Goals goals
    cdef Reachability reachability
    cdef Index index
    cdef Strategies strategies
    cdef Strategy strategy
    cdef SearchConfig config
    cdef PathBuffer path
    cdef int thread, start, status, status_if_found
    cdef bint is_searching
    cdef double cost
    cdef long long expanded_before

    cpdef forget(self)
    cdef use_index(self, Index index)
    cpdef begin(self, int start, object goal, SearchConfig config, bint assume_reachable=*)
    cpdef begin_nearest(self, int start, int[::1] goals, SearchConfig config)
    cdef begin_search(self, int start, int goal, SearchConfig config)
    cdef int restart(self, int start, int goal) except -1 nogil
    cdef bint solve(self, long long budget) except -1 nogil
    cdef long long expansions(self) noexcept nogil
    cpdef result(self)
    cdef inline _reset(self, int start, SearchConfig config)
    cdef inline bint _try_line(self, int start, int goal) except -1 nogil
    cdef inline bint _asks_components_first(self, int start, int goal) noexcept
    cdef _search(self, int status_if_found)
    cdef inline int _conclude(self, bint has_path) except -1 nogil
    cdef inline void _end(self, int status) noexcept nogil

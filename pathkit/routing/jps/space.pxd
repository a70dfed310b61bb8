from pathkit.routing.config cimport SearchConfig
from pathkit.routing.spaces.heuristic cimport HeuristicSpace
from pathkit.routing.spaces.corridors cimport CorridorSpace
from pathkit.routing.jps.cache cimport JumpCache
from pathkit.routing.jps.scan cimport JumpScanner
from pathkit.routing.jps.bitboards cimport Bitboards
from pathkit.routing.spaces.goals cimport Goals
from pathkit.search.tree cimport Tree

cdef class JumpSpace(CorridorSpace):
    cdef JumpScanner scanner
    cdef JumpCache cache
    cdef Py_ssize_t pending, long_route, cache_gain
    cdef bint uses_cache
    cdef double ray_units, sweep_units

    cdef configure(self, SearchConfig config)
    cdef bint is_worthwhile(self, double box_cells) noexcept nogil
    cdef int expand_batch(self, int count) except -1 nogil
    cdef inline bint _is_in_corridors(self, int count) noexcept nogil
    cdef inline int _reach(self) noexcept nogil
    cdef inline int _jump_from(self, int index) except -1 nogil
    cdef inline bint _does_cache_pay(self) noexcept nogil
    cdef inline bint _is_worth_storing(self, int index) noexcept nogil
    cdef inline void _set_rate(self, double rate) noexcept nogil
    cdef inline void _add_successors(self, int index, Py_ssize_t entry) noexcept nogil
    cdef int offset_of(self, int point) noexcept nogil
    cdef int last_direction(self, int point) noexcept nogil
    cdef inline int _offset_of(self, int point) noexcept nogil
    cdef int _relax_pending(self) except -1 nogil

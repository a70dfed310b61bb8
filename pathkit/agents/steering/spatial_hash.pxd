cimport cython

from pathkit.agents.agent_grid cimport AgentGrid
from pathkit.agents.state cimport State

@cython.final
cdef class SpatialHash:
    cdef State state
    cdef AgentGrid grid
    cdef int[::1] firsts, seconds, wraps, heads, nexts, columns, rows, is_buried
    cdef int count, mask
    cdef double per_pixel

    cdef find(self)
    cdef _fill_buckets(self)
    cdef void _find_near(self, int slot, int wrap) noexcept
    cdef inline int _square(self, double pixel) noexcept
    cdef inline int _bucket(self, int column, int row) noexcept
    cdef inline bint _has_body(self, int slot) noexcept

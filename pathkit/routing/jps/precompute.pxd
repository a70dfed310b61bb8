from pathkit.routing.jps.space cimport JumpSpace

cdef fill_cache(JumpSpace space)
cdef void _cache_jump_point(JumpSpace space, int node) noexcept nogil
cdef int _cache_successors(JumpSpace space, int entry) noexcept nogil
cdef void _cache_jumps(JumpSpace space, int node, int arrival) noexcept nogil

from pathkit.routing.jps.space cimport JumpSpace

cdef fill_cache(JumpSpace space)
cdef void _learn_turns(JumpSpace space, int node) noexcept nogil
cdef int _learn_onward(JumpSpace space, int entry) noexcept nogil
cdef void _learn(JumpSpace space, int node, int arrival) noexcept nogil

from pathkit.routing.grid_space cimport GridSpace
from pathkit.routing.lanes cimport Lanes
from pathkit.routing.sweep_memo cimport SweepMemo
from pathkit.routing.target cimport Target
from pathkit.search.tree cimport Tree

cdef class JumpSpace(GridSpace):
    cdef SweepMemo memo
    cdef Lanes lanes
    cdef unsigned long long[::1] words
    cdef unsigned char[::1] forced
    cdef int[64] bit_by_pattern
    cdef int sweeps, branch, reach, record, found, long_route, longest_ray, surplus_steps, mark_mask
    cdef bint is_recalling
    cdef double ray_units, sweep_units, per_straight

    cdef int expand_batch(self, int count) except -1 nogil
    cdef inline int _onward_moves(self, int record) noexcept nogil
    cdef inline void _jump_from(self, int node, double cost, int onward) noexcept nogil
    cdef inline int _recall_sweep(self, int node, int x, int y, double cost, int direction, int limit) noexcept nogil
    cdef int _learn_sweep(self, int node, int x, int y, int direction, int limit) noexcept nogil
    cdef inline int _place_of(self, unsigned long long bit, int place_in_word) noexcept nogil
    cdef inline int _sweep(self, int node, int x, int y, double cost, int direction, int limit) noexcept nogil
    cdef inline int _cast_ray(self, int node, int x, int y, double cost, int direction, int to_target) noexcept nogil
    cdef inline int _steps_to_line_up(self, int x, int y, int direction) noexcept nogil
    cdef inline int _steps_to_target(self, int x, int y, int direction) noexcept nogil
    cdef inline void _note(self, int node, double cost) noexcept nogil
    cdef int _send_found(self) except -1 nogil

cdef int _steps_into(int place, int step, int low, int high) noexcept nogil

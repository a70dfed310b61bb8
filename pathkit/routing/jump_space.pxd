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
    cdef int sweeps, branch, index, record, found, long_route, longest_ray, surplus_steps, mark_mask
    cdef bint is_recalling, is_learning
    cdef double ray_units, sweep_units, per_straight

    cdef int expand_batch(self, int count) except -1 nogil
    cdef inline void _set_rate(self, double rate) noexcept nogil
    cdef inline void _start_from(self, int index) noexcept nogil
    cdef inline int _reach(self) noexcept nogil
    cdef inline void _ray_from(self, int index, int direction) noexcept nogil
    cdef inline void _sweep_from(self, int index, int direction) noexcept nogil
    cdef inline int _recall_sweep(self, int node, int x, int y, double cost, int direction, int limit) noexcept nogil
    cdef int _learn_sweep(self, int node, int x, int y, int direction, int limit) noexcept nogil
    cdef inline int _place(self, int x, int y, int direction) noexcept nogil
    cdef inline int _lane_index(self, int x, int y, int direction) noexcept nogil
    cdef inline int _word_index(self, int lane, int place, int direction) noexcept nogil
    cdef inline int _may_turn(self, int lane, int place, int direction) noexcept nogil
    cdef inline int _bit_number(self, unsigned long long bit) noexcept nogil
    cdef void _cast_far(self, int node, int x, int y, double cost, int direction, int to_target) noexcept nogil
    cdef inline int _sweep(self, int node, int x, int y, double cost, int direction, int limit) noexcept nogil
    cdef inline void _cast_ray(self, int node, int x, int y, double cost, int direction) noexcept nogil
    cdef inline int _steps_to_line_up(self, int x, int y, int direction) noexcept nogil
    cdef inline int _steps_to_target(self, int x, int y, int direction) noexcept nogil
    cdef inline void _note_if(self, int is_wanted, int node, double cost) noexcept nogil
    cdef int _send_found(self) except -1 nogil

cdef int _lane(int x, int y, int direction) noexcept nogil
cdef unsigned long long _lowest(unsigned long long bits) noexcept nogil
cdef int _steps_into(int place, int step, int low, int high) noexcept nogil

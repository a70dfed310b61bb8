cimport cython

from pathkit.grid.table cimport CellTable
from pathkit.routing.jps.cache cimport JumpCache
from pathkit.routing.jps.bitboards cimport Bitboards
from pathkit.routing.spaces.goals cimport Goals

@cython.final
cdef class JumpScanner:
    cdef CellTable table
    cdef Goals goals
    cdef Bitboards bitboards
    cdef JumpCache cache
    cdef unsigned long long[::1] words
    cdef unsigned char[::1] moves, marks, forced
    cdef int[8] dx, dy, offsets
    cdef unsigned char[64] bit_by_pattern
    cdef Py_ssize_t sweeps, ray_turn, reach, longest_sweep, next_point
    cdef bint tracks_reads

    cdef void limit_reach(self, int reach, bint has_short_sweeps) noexcept nogil
    cdef int jump(self, int x, int y, int moves, bint is_stored) noexcept nogil
    cdef int scan_for_goals(self, int x, int y, int moves) noexcept nogil
    cdef inline void _write_summary(self, int longest_sweep, int moves) noexcept nogil
    cdef inline void _jump_by_ray(self, int x, int y, int ray) noexcept nogil
    cdef inline int _jump_by_sweep(self, int x, int y, int sweep) noexcept nogil
    cdef inline int _sweep_end(self, int x, int y, int sweep) noexcept nogil
    cdef inline void _cast_rays(self, int x, int y, int sweep, int ray, int count) noexcept nogil
    cdef inline int _ray_end(self, int line, int first, int ray) noexcept nogil
    cdef void _sweep_to_goals(self, int x, int y, int sweep) noexcept nogil
    cdef void _ray_to_goals(self, int x, int y, int ray, int point) noexcept nogil
    cdef inline int _steps_to_line_up(self, int x, int y, int sweep) noexcept nogil
    cdef inline int _steps_to_columns(self, int x, int direction) noexcept nogil
    cdef inline int _steps_to_rows(self, int y, int direction) noexcept nogil
    cdef inline bint _is_in_columns(self, int x) noexcept nogil
    cdef inline bint _is_in_rows(self, int y) noexcept nogil
    cdef inline int _line(self, int x, int y, int ray) noexcept nogil
    cdef inline int _lowest_bit(self, unsigned long long bits) noexcept nogil
    cdef inline void _add_point_if(self, int is_wanted, int point) noexcept nogil

cdef int _steps_into(int place, int step, int low, int high) noexcept nogil

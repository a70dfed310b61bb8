cimport cython

from pathkit.grid.lattice cimport Lattice
from pathkit.grid.table cimport CellTable
from pathkit.geometry cimport segments
from pathkit.geometry.wall_segments cimport WallSegments

@cython.final
cdef class DiscMover:
    cdef WallSegments walls
    cdef CellTable table
    cdef Lattice lattice
    cdef double[6] normal_xs, normal_ys, reaches
    cdef double x, y, shift_x, shift_y, hair, area, nearest, away_x, away_y
    cdef int u, v, node, side, all_moves

    cdef void resume(self, double x, double y, int u, int v) noexcept
    cdef void place(self, double x, double y) noexcept
    cdef double gap_to(self, double x, double y) noexcept
    cdef double exit_share(self, double dx, double dy) noexcept
    cdef void slide(self, double dx, double dy, double radius) noexcept
    cdef bint push_out(self, double radius) noexcept
    cdef double line_cost(self, double x, double y, double radius) noexcept
    cdef double _walk_line(self, double dx, double dy, double radius) noexcept
    cdef bint _clears_walls(self, double x, double y, double dx, double dy, double radius) noexcept
    cdef void _cross(self, double dx, double dy) noexcept
    cdef inline void _find_nearer_side(self, int u, int v) noexcept
    cdef void _push_from_nearest(self, double radius) noexcept
    cdef inline bint _is_roomy(self, double radius) noexcept
    cdef inline double _room(self, int side) noexcept
    cdef inline bint _may_exit(self) noexcept
    cdef inline void _enter(self, int side) noexcept
    cdef void _wrap(self) noexcept

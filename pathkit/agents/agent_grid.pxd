cimport cython

from pathkit.geometry.collision cimport DiscMover
from pathkit.grid.lattice cimport Lattice
from pathkit.grid.table cimport CellTable
from pathkit.geometry cimport segments
from pathkit.grid.steps cimport Steps
from pathkit.routing.router cimport Router
from pathkit.geometry.line_of_sight cimport LineOfSight
from pathkit.geometry.wall_segments cimport WallSegments

@cython.final
cdef class AgentGrid:
    cdef readonly Router router
    cdef readonly CellTable table
    cdef readonly Lattice lattice
    cdef WallSegments walls
    cdef DiscMover mover, probe
    cdef Steps steps
    cdef LineOfSight sight
    cdef const unsigned char[::1] no_terrains
    cdef int across, down, wrap_count
    cdef double offset_x, offset_y, cell_size, version
    cdef double[9] wrap_xs, wrap_ys
    cdef bint was_edited

    cdef void notice_edits(self) noexcept
    cpdef (double, double) center(self, int node) noexcept
    cdef (double, double) center_near(self, int node, double near_x, double near_y) noexcept
    cdef (double, double) nearest_image(self, double x, double y, double near_x, double near_y) noexcept
    cdef (int, int) lattice_point(self, double x, double y) noexcept
    cdef int anchor(self) noexcept
    cpdef list nearest_reachable(self, int start, int u, int v)
    cdef int nearest_open(self, double x, double y) except -2
    cdef bint is_in_view(self, int node, double x, double y) except -1
    cdef bint is_link(self, int node, int other) noexcept
    cdef inline (double, double) _center_at(self, int u, int v) noexcept

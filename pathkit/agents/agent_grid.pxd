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
    cdef readonly object grid
    cdef readonly Router router
    cdef readonly CellTable table
    cdef readonly Lattice lattice
    cdef WallSegments walls
    cdef DiscMover walker, scout
    cdef Steps steps
    cdef LineOfSight sight
    cdef const unsigned char[::1] no_terrains
    cdef int across, down, lap_count
    cdef double middle_x, middle_y, step_pixels, x, y, version
    cdef double[9] lap_xs, lap_ys
    cdef bint was_edited

    cdef void notice_edits(self) noexcept
    cdef void point_at(self, int node, double near_x, double near_y) noexcept
    cdef void bring_near(self, double x, double y, double near_x, double near_y) noexcept
    cdef int anchor(self) noexcept
    cdef int nearest_open(self, double x, double y) except -2
    cdef bint is_in_view(self, int node, double x, double y) except -1
    cdef double step_cost(self, int node, int other) noexcept
    cdef bint is_link(self, int node, int other) noexcept
    cpdef tuple cell_at(self, int u, int v)
    cpdef tuple center(self, int node)

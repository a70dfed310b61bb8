cimport cython

from pathkit.agents.walker cimport Walker
from pathkit.grid.lattice cimport Lattice
from pathkit.grid.table cimport CellTable
from pathkit.routing cimport flat
from pathkit.routing.grid_space cimport GridSpace
from pathkit.routing.reach cimport Reach
from pathkit.routing.sight cimport Sight
from pathkit.routing.target cimport Target
from pathkit.routing.walls cimport Walls
from pathkit.search.tree cimport Tree

@cython.final
cdef class Ground:
    cdef readonly object grid, router
    cdef CellTable table
    cdef Lattice lattice
    cdef Walls walls
    cdef Walker walker, scout
    cdef GridSpace steps
    cdef Reach reach
    cdef Sight sight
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

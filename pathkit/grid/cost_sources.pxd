from pathkit.grid.lattice cimport Lattice
from pathkit.grid.layers cimport Layers
from pathkit.grid.linked_lists cimport LinkedLists

cdef class CostSource:
    cdef double[2] wall_factors
    cdef Layers layers
    cdef LinkedLists cover, added
    cdef frozenset ignored
    cdef unsigned char[::1] barred
    cdef int[::1] us, vs
    cdef readonly int cell_count

    cdef void fill(self, double[::1] costs, int first, int end) noexcept
    cdef void fill_own(self, double[::1] costs, int first, int end) noexcept
    cdef bint is_even(self) noexcept
    cdef bint is_see_through(self, int node, const unsigned char[::1] terrains) noexcept
    cdef hide_obstacles(self)
    cdef inline double _obstacle_cost(self, int node) noexcept

cdef class TerrainCosts(CostSource):
    cdef double[::1] cost_by_terrain

    cdef void fill_own(self, double[::1] costs, int first, int end) noexcept
    cdef bint is_even(self) noexcept

cdef class FootprintCosts(CostSource):
    cdef CostSource ground
    cdef Lattice lattice
    cdef double[::1] ground_costs
    cdef int[::1] inner_sides
    cdef int span

    cdef void fill(self, double[::1] costs, int first, int end) noexcept
    cdef double _footprint_cost(self, int node) noexcept
    cdef bint _is_walled_within(self, int node, int sides) noexcept
    cdef bint is_even(self) noexcept
    cdef bint is_see_through(self, int node, const unsigned char[::1] terrains) noexcept

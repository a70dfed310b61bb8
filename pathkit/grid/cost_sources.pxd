from pathkit.grid.lattice cimport Lattice
from pathkit.grid.layers cimport Layers

cdef class CostSource:
    cdef double[2] wall_factors
    cdef Layers layers
    cdef unsigned char[::1] barred
    cdef int[::1] us, vs
    cdef readonly int cell_count

    cdef void fill(self, double[::1] costs, int first, int end) noexcept nogil
    cdef void fill_own(self, double[::1] costs, int first, int end) noexcept nogil
    cdef bint is_even(self) noexcept nogil
    cdef bint is_see_through(self, int node, const unsigned char[::1] terrains) noexcept nogil

cdef class TerrainCosts(CostSource):
    cdef double[::1] cost_by_terrain

    cdef void fill_own(self, double[::1] costs, int first, int end) noexcept nogil
    cdef bint is_even(self) noexcept nogil

cdef class FootprintCosts(CostSource):
    cdef CostSource ground
    cdef Lattice lattice
    cdef double[::1] ground_costs
    cdef int[::1] inner_sides
    cdef int span

    cdef void fill(self, double[::1] costs, int first, int end) noexcept nogil
    cdef double _stand(self, int node) noexcept nogil
    cdef bint _is_walled_within(self, int node, int sides) noexcept nogil
    cdef bint is_even(self) noexcept nogil
    cdef bint is_see_through(self, int node, const unsigned char[::1] terrains) noexcept nogil

cimport cython

from pathkit.grid.linked_lists cimport LinkedLists

@cython.final
cdef class Layers:
    cdef readonly double[::1] own_costs
    cdef readonly unsigned char[::1] walls, terrains, barred
    cdef readonly LinkedLists cover, links, backlinks
    cdef public bint has_barriers

    cpdef set_walls(self, int[::1] nodes, bint wall)
    cpdef set_own_costs(self, int[::1] nodes, double cost)
    cpdef set_terrain(self, int[::1] nodes, int terrain)
    cpdef set_cover(self, int[::1] nodes, int key, double cost, bint present)
    cpdef set_barred(self, int node, int direction, bint barred)

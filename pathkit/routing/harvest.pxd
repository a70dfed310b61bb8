from pathkit.grid.lattice cimport Lattice
from pathkit.routing.query cimport Query

cpdef by_node(Query query, double[::1] distances, int[::1] parents)
cpdef by_record(Query query)
cdef _copy_records(Query query, int[::1] nodes, double[::1] distances, int[::1] parents)
cpdef steps_between(Lattice lattice, int[::1] next_nodes, int[::1] steps)
cpdef double units_by_node(Query query, double[::1] units, double most) except -1

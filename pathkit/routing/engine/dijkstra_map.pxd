from pathkit.routing.spaces.dijkstra cimport DijkstraSpace
from pathkit.routing.engine.solver cimport Query

cpdef flood(Query query, int[::1] starts, double[::1] costs, object plan)
cpdef flood_all(Query query, int[::1] starts, double[::1] costs, object plan)
cdef _add_starts(Query query, int[::1] starts, double[::1] costs)
cdef _fill_directly(Query query, int[::1] starts, double[::1] costs, object distances, object parents)
cdef _copy_by_node(Query query, double[::1] distances, int[::1] parents)
cpdef by_record(Query query)
cdef _copy_records(Query query, int[::1] nodes, double[::1] distances, int[::1] parents)

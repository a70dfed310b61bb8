from pathkit.grid.query_filter cimport QueryFilter
from pathkit.routing.config cimport SearchConfig
from pathkit.routing.engine.scratch cimport Scratch
from pathkit.routing.engine.solver cimport Solver
from pathkit.routing.engine.task cimport Task
from pathkit.routing.engine.workspace cimport Workspace
from pathkit.routing.spaces.astar cimport GridSpace
from pathkit.routing.spaces.dijkstra cimport DijkstraSpace
from pathkit.search.tree cimport Tree

cdef class DijkstraMap(Task):
    cdef Workspace workspace
    cdef QueryFilter filter
    cdef Solver solver
    cdef Scratch scratch
    cdef Tree tree
    cdef GridSpace space
    cdef double per_unit
    cdef readonly object sources

    cdef int _begin(self, SearchConfig config) except -2
    cdef _add_sources(self, int[::1] nodes, double[::1] costs, int no_parent)
    cdef bint solve(self, long long budget) except -1 nogil
    cdef long long expansions(self) noexcept nogil
    cdef bint has_reached(self, int node) noexcept
    cdef double distance(self, int node) noexcept
    cdef int next_node(self, int node) noexcept
    cpdef records(self)
    cpdef reached(self)

cdef class DenseDijkstraMap(DijkstraMap):
    cdef readonly object distances, next_nodes
    cdef double too_dear

    cdef int _begin(self, SearchConfig config) except -2
    cdef _copy_records(self, double[::1] distances, int[::1] next_nodes)
    cpdef reached(self)

cdef _read_records(Tree tree, double per_unit, int[::1] nodes, double[::1] distances, int[::1] parents)

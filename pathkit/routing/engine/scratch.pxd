cimport cython

from pathkit.grid.table cimport CellTable
from pathkit.routing.config cimport SearchConfig
from pathkit.routing.jps.space cimport JumpSpace
from pathkit.routing.paths.reconstruct cimport PathBuffer
from pathkit.routing.paths.straighten cimport Straightener
from pathkit.routing.spaces.astar cimport GridSpace
from pathkit.routing.spaces.dijkstra cimport DijkstraSpace
from pathkit.routing.spaces.goals cimport Goals
from pathkit.search.best_first cimport BestFirst
from pathkit.search.frontier cimport Buckets, Frontier, Heap
from pathkit.search.tree cimport Tree

@cython.final
cdef class Scratch:
    cdef CellTable table
    cdef Tree tree
    cdef Goals goals
    cdef BestFirst loop
    cdef Buckets buckets
    cdef Heap heap
    cdef PathBuffer path
    cdef Straightener straightener
    cdef JumpSpace jump_space
    cdef GridSpace flood_space
    cdef DijkstraSpace dense_flood_space

    cdef begin(self, GridSpace space, SearchConfig config, int rule)
    cdef Frontier _frontier(self, GridSpace space, SearchConfig config)
    cdef double _bucket_width(self, GridSpace space) noexcept

from pathkit.graph.edges cimport Edges

cdef int _read(Edges edges, int node, long long expanded) except -1

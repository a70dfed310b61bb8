from pathkit.routing.paths.reconstruct cimport PathBuffer

cdef path_of(PathBuffer buffer, double cost, object status, long long expanded, double bound)
cpdef no_path(object status, long long expanded=*)
cdef plain_path(object cells, object cost, object status, object expanded, object bound)

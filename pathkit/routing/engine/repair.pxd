from pathkit.routing.paths cimport results
from pathkit.routing.engine.solver cimport Query

cpdef int first_break(Query query, list nodes) except -2
cpdef mended_path(Query query, list nodes, object status)

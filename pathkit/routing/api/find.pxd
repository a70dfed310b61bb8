from pathkit.grid.query_filter cimport QueryFilter
from pathkit.routing cimport router as routers
from pathkit.routing.router cimport Router

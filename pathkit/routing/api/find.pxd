from pathkit.routing cimport router as routers
from pathkit.routing.router cimport Router

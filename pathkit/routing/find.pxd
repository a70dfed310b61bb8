from pathkit.routing.router cimport Router

from pathkit.routing.engine.workspace cimport Router

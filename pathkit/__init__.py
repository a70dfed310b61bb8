"""Fast grid pathfinding for pygame, with Tiled maps built in."""

from pathkit.compiled import COMPILED
from pathkit.errors import *
from pathkit.grid.grid import Grid
from pathkit.routing.find import Search, find_path

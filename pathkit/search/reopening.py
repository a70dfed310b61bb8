"""The rules for what the best-first loop does when it finds a second path to a node."""

from typing import Final

KEEP_FIRST: Final = 0
"""Ignore it, as breadth-first search does."""

TAKE_LATEST: Final = 1
"""Take it while the node is open, as depth-first search does."""

TAKE_CHEAPER: Final = 2
"""Take it if it is cheaper and the node is open. Enough for a consistent heuristic."""

REOPEN: Final = 3
"""Take it if it is cheaper, even for a closed node."""

"""What one query sees differently from the grid."""

from array import array
from collections.abc import Iterable
from typing import Any

import cython

from pathkit.checks import is_iterable, show
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.editor import Editor
from pathkit.grid.handles import Ignore, Obstacle

OBSTACLE = cython.declare(object, Obstacle)


class QueryFilter:
    """The rules of one query, like Detour's `dtQueryFilter`. It never changes once made.

    Attributes:
        ignored: The keys of obstacles that count as absent.
        blocked: Nodes that count as walls.
    """

    def __init__(self, ignored: Iterable[int] = (), blocked: Iterable[int] = ()) -> None:
        self.ignored = frozenset(ignored)
        self.blocked = array("i", blocked)

    def matches(self, other: QueryFilter) -> cython.bint:
        return self is other or (self.ignored == other.ignored and self.blocked == other.blocked)


NO_FILTER = QueryFilter()


def ignoring(ignore: Ignore, editor: Editor) -> QueryFilter:
    """The filter for a query's `ignore=`, which must hold obstacles of this editor's grid."""
    kind = type(ignore)
    is_one: cython.bint = kind is OBSTACLE or not (kind in (list, tuple) or is_iterable(ignore))
    obstacles: Any = [ignore] if is_one else ignore
    keys = []
    for each in obstacles:
        if type(each) is not OBSTACLE:
            raise ArgumentTypeError(
                f"ignore takes what grid.add_obstacle returned, not {show(ignore)}"
            )
        if each._editor is not editor:
            raise ArgumentError(f"ignore holds {each!r}, which stands on another grid")
        keys.append(each._key)
    return QueryFilter(keys) if keys else NO_FILTER

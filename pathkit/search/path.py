"""The result of a search."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any, overload

LONGEST_REPR = 6


class Status(StrEnum):
    """How a search ended. Each member is a string that equals its name in lower case.

    Attributes:
        FOUND: The path reaches the goal.
        PARTIAL: The goal cannot be reached, and the path gets as near as it can. Only a query
            with `partial=True` gives this.
        START_BLOCKED: The start is a wall.
        GOAL_BLOCKED: The goal is a wall.
        UNREACHABLE: No path leads to the goal.
        LIMIT: The search gave up at `max_cost` or `max_expanded`.

    >>> find_path(Grid.from_text(".#."), (0, 0), (2, 0)).status == "unreachable"
    True
    """

    FOUND = "found"
    PARTIAL = "partial"
    START_BLOCKED = "start_blocked"
    GOAL_BLOCKED = "goal_blocked"
    UNREACHABLE = "unreachable"
    LIMIT = "limit"


class Path[Node](Sequence[Node]):
    """The result of a search: an immutable sequence of nodes, start and goal included.

    When there is no route it is empty, and so false, and `status` says why. It equals any path,
    list or tuple of the same nodes. A slice of it is a list.

    >>> path = find_path(Grid.from_text("..3"), (0, 0), (2, 0))
    >>> path
    <Path found, cost 4: [(0, 0), (1, 0), (2, 0)]>
    >>> path.next, path[-1], len(path)
    ((1, 0), (2, 0), 3)
    """

    __slots__ = ("_bound", "_cost", "_expanded", "_nodes", "_status")

    def __init__(
        self, nodes: Sequence[Any], cost: float, status: Status, expanded: int, bound: float
    ) -> None:
        self._nodes = nodes
        self._cost = cost
        self._status = status
        self._expanded = expanded
        self._bound = bound

    @property
    def cost(self) -> float:
        """The sum of the steps' costs; infinite when there is no route.

        On a grid, a step costs its length in cells times the cost of the cell that it enters.
        """
        return self._cost

    @property
    def status(self) -> Status:
        """How the search ended. For an empty path, it says why there is no route."""
        return self._status

    @property
    def found(self) -> bool:
        """Whether the path reaches the goal. A partial path does not, though it is not empty."""
        return self._status is Status.FOUND

    @property
    def expanded(self) -> int:
        """How many nodes the search expanded. The goal is not one of them."""
        return self._expanded

    @property
    def bound(self) -> float:
        """A proven upper limit on `cost` divided by the cost of the best path.

        1 means that the path is optimal, and infinity that nothing is proven.
        """
        return self._bound

    @property
    def next(self) -> Node | None:
        """The node after the start, or None if the path has fewer than two nodes."""
        return self._node(1) if len(self) > 1 else None

    def _node(self, index: int) -> Node:
        node: Node = self._nodes[index]
        return node

    def __len__(self) -> int:
        return len(self._nodes)

    def __iter__(self) -> Iterator[Node]:
        return map(self._node, range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Node: ...
    @overload
    def __getitem__(self, index: slice) -> list[Node]: ...
    def __getitem__(self, index: int | slice) -> Node | list[Node]:
        try:
            chosen = range(len(self))[index]
        except IndexError:
            raise IndexError(f"index {index} is out of range for {self!r}") from None
        return self._node(chosen) if isinstance(chosen, int) else list(map(self._node, chosen))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Path | list | tuple):
            return list(self) == list(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        if not self:
            return f"<Path {self.status}>"
        if len(self) > LONGEST_REPR:
            nodes = f"[{self[0]!r}, ... {len(self) - 2} more ..., {self[-1]!r}]"
        else:
            nodes = repr(list(self))
        return f"<Path {self.status}, cost {self.cost:g}: {nodes}>"

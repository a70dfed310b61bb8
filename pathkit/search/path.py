"""The result of a search."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any, overload

LONGEST_REPR = 6


class Status(StrEnum):
    """How a search ended."""

    FOUND = "found"
    PARTIAL = "partial"
    START_BLOCKED = "start_blocked"
    GOAL_BLOCKED = "goal_blocked"
    UNREACHABLE = "unreachable"
    LIMIT = "limit"


class Path[Node](Sequence[Node]):
    """An immutable sequence of nodes, start and goal included; empty when there is no route.

    It equals any path, list or tuple of the same nodes.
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
        """The sum of the steps' costs; infinite when there is no route."""
        return self._cost

    @property
    def status(self) -> Status:
        return self._status

    @property
    def found(self) -> bool:
        """Whether the path reaches the goal."""
        return self._status is Status.FOUND

    @property
    def expanded(self) -> int:
        """How many nodes the search expanded. The goal is not one of them."""
        return self._expanded

    @property
    def bound(self) -> float:
        """A proven limit on cost / optimum: 1 is optimal, and infinity proves nothing."""
        return self._bound

    @property
    def next(self) -> Node | None:
        """The node after the start, if there is one."""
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

"""A* step by step, as a textbook would tabulate it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple, overload

from pathkit import checks
from pathkit.graph.forms import NO_GOAL, GoalTest, Graph, Heuristic, NoGoal
from pathkit.graph.query import Query
from pathkit.search.options import ASTAR_W, checked_w
from pathkit.search.path import Path

LONGEST_TRACE = 1000
"""The default `max_expanded`. Every step lists every node so far, so a trace grows fast."""
HEADINGS = ("step", "node", "open (g, f, parent)", "closed (g, f, parent)")


class Entry[N](NamedTuple):
    """What the search knows of one node at one step.

    Attributes:
        g: The cost of the cheapest path to it so far.
        f: Its priority: g + h for A*, g + h*(1-w)/w for another `w`, and h at w=0.
        parent: The node before it on that path, or None for the start.
    """

    g: float
    f: float
    parent: N | None


class Step[N](NamedTuple):
    """The open and closed lists after one expansion.

    Attributes:
        node: The node that was closed, or None in the first step, where only the start is open.
        open: The `Entry` of each node that has been reached and awaits expansion.
        closed: The `Entry` of each node that has been expanded, and of the goal in the last step.
    """

    node: N | None
    open: Mapping[N, Entry[N]]
    closed: Mapping[N, Entry[N]]


@dataclass(frozen=True, repr=False)
class Trace[N](Sequence[Step[N]]):
    """What `trace` returns: a sequence of `Step`s, which prints as a table.

    Attributes:
        steps: The same steps, as a tuple.
        path: The result, as `astar` gives it. It is empty if there is no route.
    """

    steps: tuple[Step[N], ...]
    path: Path[N]

    def __len__(self) -> int:
        return len(self.steps)

    @overload
    def __getitem__(self, index: int) -> Step[N]: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Step[N]]: ...
    def __getitem__(self, index: int | slice) -> Step[N] | Sequence[Step[N]]:
        return self.steps[index]

    def __repr__(self) -> str:
        rows: list[tuple[str, ...]] = [HEADINGS]
        for number, step in enumerate(self.steps):
            by_f = dict(sorted(step.open.items(), key=lambda item: item[1].f))
            node = _label(step.node) if number else "-"
            rows += zip_longest(
                [str(number)], [node], *map(_cells, (by_f, step.closed)), fillvalue=""
            )
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths, strict=False)).rstrip() for row in rows]
        return "\n".join([*lines, _label(self.path)])


def _cells(entries: Mapping[Any, Entry[Any]]) -> list[str]:
    """The text of one column of a step, a line for each node."""
    return [
        f"{_label(node)} ({g:g}, {f:g}, {'-' if parent is None else _label(parent)})"
        for node, (g, f, parent) in entries.items()
    ]


def _label(node: object) -> str:
    """`str(node)`, escaped if it has a line break or a control code that would spoil the table."""
    text = str(node)
    return text if text.isprintable() else ascii(text)


@checks.names_unknown_options
def trace[N: Hashable](
    graph: Graph[N],
    start: N,
    goal: N | NoGoal = NO_GOAL,
    *,
    is_goal: GoalTest[N] | None = None,
    heuristic: Heuristic[N] | None = None,
    w: float = ASTAR_W,
    max_cost: float | None = None,
    max_expanded: int | None = None,
) -> Trace[N]:
    """Runs `astar`, and records its open and closed lists after each expansion.

    Args:
        graph: A graph in any of the forms that `pathkit.graph` lists.
        start: The node to start from.
        goal: The node to reach. Give this or `is_goal`.
        is_goal: A function that says whether a node is a goal.
        heuristic: Each node's estimated cost to the goal, as a mapping, a sequence or a function
            of the node. Infinity prunes the node. The default estimates 0.
        w: The weight in f = w*g + (1-w)*h, from 0 to 1. 1 is Dijkstra, 0.5 is A* and 0 is greedy.
        max_cost: Gives up if every path costs more than this, in the unit of the edges' costs.
        max_expanded: Gives up after expanding this many nodes. The default is 1,000.

    Returns:
        The steps, and the result as `path`. With no route that is empty, and the steps show
        what was tried.

    Raises:
        ArgumentError: The start or the goal is not in the graph, an edge's cost is negative
            or NaN, or an option is out of range.
        ArgumentTypeError: The graph is malformed, a node is unhashable, or an option is unknown.

    >>> [step.node for step in trace({"a": {"b": 1, "c": 5}, "b": {"c": 2}}, "a", "c")]
    [None, 'a', 'b', 'c']
    """
    w = checked_w(w)
    query = Query()
    query.open(graph, start, max_cost, LONGEST_TRACE if max_expanded is None else max_expanded)
    query.problem.set_goal(goal, is_goal)
    query.problem.set_heuristic(heuristic)
    query.begin_best_first(w)
    steps = [_with_successors(Step(None, {}, {}), query, w)]
    status = query.runner.advance(0)
    while status is None and query.runner.expanded() < query.max_expanded:
        status = query.runner.advance(1)
        steps.append(_with_successors(_with_closed(query.last_expanded(), steps[-1]), query, w))
    path = query.path(status)
    if path:
        steps.append(_with_closed(path[-1], steps[-1]))
    return Trace(tuple(steps), path)


def _with_closed(node: Any, before: Step[Any]) -> Step[Any]:
    """The step after `before`, in which `node` has moved from the open list to the closed."""
    still_open = dict(before.open)
    closed = {**before.closed, node: still_open.pop(node)}
    return Step(node, still_open, closed)


def _with_successors(step: Step[Any], query: Query, w: float) -> Step[Any]:
    """`step`, with the nodes that the last expansion opened, improved or reopened."""
    now_open, closed = dict(step.open), dict(step.closed)
    for node, g, h, parent in query.successor_entries():
        if node not in closed or g < closed[node].g:
            closed.pop(node, None)
            now_open[node] = Entry(g, g + h * (1 - w) / w if w else h, parent)
    return Step(step.node, now_open, closed)

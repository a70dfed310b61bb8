"""A* step by step, as a textbook would tabulate it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple, overload

from pathkit.graph.forms import NO_GOAL, GoalTest, Graph, PerNode
from pathkit.graph.query import Query
from pathkit.search.options import ASTAR_W, checked_w
from pathkit.search.path import Path

LONGEST_TRACE = 1000
"""The default `max_expanded`. Every step lists every node so far, so a trace grows fast."""
HEADINGS = ("step", "node", "open (g, f, parent)", "closed (g, f, parent)")


class Entry(NamedTuple):
    """What is known of a node. The start's parent is None."""

    g: float
    f: float
    parent: Any


class Step(NamedTuple):
    """The open and closed nodes just after `node` was closed. It is None in the first step."""

    node: Any
    open: Mapping[Any, Entry]
    closed: Mapping[Any, Entry]


@dataclass(frozen=True, repr=False)
class Trace(Sequence[Step]):
    """A sequence of steps, and the `path` that they led to. It prints as a table."""

    steps: tuple[Step, ...]
    path: Path[Any]

    def __len__(self) -> int:
        return len(self.steps)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | Sequence[Step]:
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


def _cells(entries: Mapping[Any, Entry]) -> list[str]:
    return [
        f"{_label(node)} ({g:g}, {f:g}, {'-' if parent is None else _label(parent)})"
        for node, (g, f, parent) in entries.items()
    ]


def _label(node: object) -> str:
    """A line break or an escape code in a name would break the table."""
    text = str(node)
    return text if text.isprintable() else ascii(text)


def trace(
    graph: Graph,
    start: Hashable,
    goal: Hashable = NO_GOAL,
    *,
    is_goal: GoalTest | None = None,
    heuristic: PerNode | None = None,
    w: float = ASTAR_W,
    max_cost: float | None = None,
    max_expanded: int | None = None,
) -> Trace:
    """Runs `astar`, and keeps its open and closed nodes at each step: 1,000 at most by default.

    f is shown as textbooks have it, g + h. For another `w` it is g + h*(1-w)/w, or h at w=0.
    """
    w = checked_w(w)
    query = Query()
    query.open(graph, start, max_cost, LONGEST_TRACE if max_expanded is None else max_expanded)
    query.aim(goal, is_goal, heuristic)
    query.begin_best_first(w)
    steps = [_after(Step(None, {}, {}), query, w)]
    status = query.runner.advance(0)
    while status is None and query.runner.expanded() < query.max_expanded:
        status = query.runner.advance(1)
        steps.append(_after(_closing(query.latest(), steps[-1]), query, w))
    path = query.path(status)
    if path:
        steps.append(_closing(path[-1], steps[-1]))
    return Trace(tuple(steps), path)


def _closing(node: Any, before: Step) -> Step:
    still_open = dict(before.open)
    closed = {**before.closed, node: still_open.pop(node)}
    return Step(node, still_open, closed)


def _after(step: Step, query: Query, w: float) -> Step:
    """`step`, with the nodes that the last expansion opened, improved or reopened."""
    now_open, closed = dict(step.open), dict(step.closed)
    for node, g, h, parent in query.latest_ways():
        if node not in closed or g < closed[node].g:
            closed.pop(node, None)
            now_open[node] = Entry(g, g + h * (1 - w) / w if w else h, parent)
    return Step(step.node, now_open, closed)

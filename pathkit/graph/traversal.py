"""Lazy breadth-first and depth-first traversals. Each starts at node 0 of an opened `Edges`.

They yield (node, depth in edges), for at most `max_expanded` nodes. Except in postorder, a node's
edges are read only after it has been yielded. Nothing recurses.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import cython

from pathkit.graph.edges import Edges
from pathkit.search.slicing import let_python_run

EXPANSIONS_PER_TURN = cython.declare(cython.const[cython.int], 1 << 11)


class Traversal:
    """An iterator over the nodes that `begin()` gives, which can go on after an exception.

    A generator that an exception has passed through is finished, so the traversal would seem
    complete. This one calls `begin` again, and skips the nodes that it has already yielded.
    """

    def __init__(self, begin: Callable[[], Iterator[tuple[Any, int]]]) -> None:
        self.begin = begin
        self.nodes: Iterator[tuple[Any, int]] | None = begin()
        self.yielded = 0

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        nodes, self.nodes = self.nodes or islice(self.begin(), self.yielded, None), None
        visit = next(nodes, None)
        self.nodes = nodes  # Not reached if `next` raises.
        if visit is None:
            raise StopIteration
        self.yielded += 1
        return visit[0]


def _read(edges: Edges, node: cython.int, expanded: cython.longlong, seen: bytearray) -> cython.int:
    """As `edges.read`, but extends `seen` to any new nodes, and lets Ctrl-C in now and then."""
    if expanded % EXPANSIONS_PER_TURN == 0:
        let_python_run()
    edges.read(node)
    while len(seen) < len(edges.nodes):
        seen.append(False)
    return edges.count


def breadth_first_order(
    edges: Edges, max_hops: float, max_expanded: cython.longlong
) -> Iterator[tuple[Any, int]]:
    """Yields the nodes level by level, so that each depth is the fewest edges from the start."""
    node: cython.int
    expanded: cython.longlong = 0
    hops: cython.int = 0
    level = [0]
    seen = bytearray([True])
    while level:
        next_level = []
        for node in level:
            if expanded == max_expanded:
                return
            yield edges.nodes[node], hops
            expanded += 1
            if hops + 1 > max_hops:
                continue
            for index in range(_read(edges, node, expanded, seen)):
                if not seen[edges.targets[index]]:
                    seen[edges.targets[index]] = True
                    next_level.append(edges.targets[index])
        level = next_level
        hops += 1


def depth_first_order(
    edges: Edges, is_preorder: cython.bint, max_hops: float, max_expanded: cython.longlong
) -> Iterator[tuple[Any, int]]:
    """Yields the nodes as recursion would, trying neighbours in the graph's own order."""
    expanded: cython.longlong = 0
    hops: cython.int = 0
    stack = [0]  # A node to enter, or ~node for one to leave.
    seen = bytearray(1)
    while stack:
        node: cython.int = stack.pop()
        if node < 0:
            hops -= 1
            if not is_preorder:
                yield edges.nodes[~node], hops
        elif not seen[node] and expanded < max_expanded:
            seen[node] = True
            if is_preorder:
                yield edges.nodes[node], hops
            expanded += 1
            hops += 1
            stack.append(~node)
            count: cython.int = _read(edges, node, expanded, seen) if hops <= max_hops else 0
            for index in range(count - 1, -1, -1):
                if not seen[edges.targets[index]]:
                    stack.append(edges.targets[index])

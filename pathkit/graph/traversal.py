"""Lazy breadth-first and depth-first orders, from node 0 of some opened `Edges`.

A node's edges are read only after it has been yielded, and no more than `max_expanded` nodes'
edges are. Nothing recurses.
"""

from collections.abc import Iterator
from typing import Any

import cython

from pathkit.graph.edges import Edges
from pathkit.search.slicing import let_python_run

EXPANSIONS_PER_TURN = cython.declare(cython.const[cython.int], 1 << 11)


def _read(edges: Edges, node: cython.int, expanded: cython.longlong) -> cython.int:
    if expanded % EXPANSIONS_PER_TURN == 0:
        let_python_run()
    return edges.read(node)


def by_breadth(
    edges: Edges, max_hops: cython.double, max_expanded: cython.longlong
) -> Iterator[tuple[Any, int]]:
    """Each node with its number of edges from the start."""
    index: cython.int
    node: cython.int
    expanded: cython.longlong = 0
    hops: cython.int = 0
    level = [0]
    seen = bytearray(b"\1")
    while level:
        next_level = []
        for node in level:
            if expanded == max_expanded:
                return
            yield edges.nodes[node], hops
            expanded += 1
            if hops + 1 > max_hops:
                continue
            count: cython.int = _read(edges, node, expanded)
            while len(seen) < len(edges.nodes):
                seen.append(False)
            for index in range(count):
                if not seen[edges.targets[index]]:
                    seen[edges.targets[index]] = True
                    next_level.append(edges.targets[index])
        level = next_level
        hops += 1


def by_depth(
    edges: Edges, is_preorder: cython.bint, max_hops: cython.double, max_expanded: cython.longlong
) -> Iterator[Any]:
    """The order that recursion would give, trying neighbours as the graph lists them."""
    index: cython.int
    expanded: cython.longlong = 0
    hops: cython.int = 0
    stack = [0]  # A node to enter, or ~node for one to leave.
    seen = bytearray(1)
    while stack:
        node: cython.int = stack.pop()
        if node < 0:
            hops -= 1
            if not is_preorder:
                yield edges.nodes[~node]
        elif not seen[node] and expanded < max_expanded:
            seen[node] = True
            if is_preorder:
                yield edges.nodes[node]
            expanded += 1
            hops += 1
            stack.append(~node)
            count: cython.int = _read(edges, node, expanded) if hops <= max_hops else 0
            while len(seen) < len(edges.nodes):
                seen.append(False)
            for index in range(count - 1, -1, -1):
                if not seen[edges.targets[index]]:
                    stack.append(edges.targets[index])

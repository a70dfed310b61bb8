"""Search on any graph or state space, whose nodes are any hashable values.

A graph is a list of `[(node, cost), ...]` lists, a mapping to such lists or to `{node: cost}`,
a networkx graph, or a function `node -> [(node, cost), ...]`.
"""

from pathkit.graph.explore import breadth_first, depth_first, distances, hop_distances, reachable
from pathkit.graph.find import astar, dijkstra, ida_star
from pathkit.graph.forms import unweighted, weighted_by
from pathkit.graph.heuristics import (
    Counterexample,
    HeuristicReport,
    check_heuristic,
    euclidean_heuristic,
    hop_heuristic,
)
from pathkit.graph.tracing import Entry, Step, Trace, trace

__all__ = [
    "Counterexample",
    "Entry",
    "HeuristicReport",
    "Step",
    "Trace",
    "astar",
    "breadth_first",
    "check_heuristic",
    "depth_first",
    "dijkstra",
    "distances",
    "euclidean_heuristic",
    "hop_distances",
    "hop_heuristic",
    "ida_star",
    "reachable",
    "trace",
    "unweighted",
    "weighted_by",
]

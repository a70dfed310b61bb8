"""Search on any graph or state space, whose nodes are any hashable values.

Every function takes its graph in any of these forms:

- a list with the `(neighbour, cost)` pairs of each of the nodes 0 to n-1;
- a mapping from each node to such pairs, or to `{neighbour: cost}`;
- a networkx graph, whose costs are its "weight" attributes, or 1;
- a function from a node to its pairs, or to `{neighbour: cost}`;
- the result of `unweighted` or `weighted_by`.

Costs are 0 or more, in any unit. An infinite cost removes the edge.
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

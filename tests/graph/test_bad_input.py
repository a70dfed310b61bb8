import math

import networkx as nx
import numpy as np
import pytest

import pathkit as pk
from pathkit import graph
from tests.graph.examples import TOWNS, endless

SEARCHES = [graph.astar, graph.ida_star, graph.trace]


@pytest.mark.parametrize("search", [*SEARCHES, graph.dijkstra])
@pytest.mark.parametrize("cost", [-1, -1e-9, math.nan, np.float32("nan"), "3", None, True, 10**400])
def test_a_bad_cost_names_its_edge(search, cost):
    for form in ({"a": {"b": cost}}, nx.DiGraph([("a", "b", {"weight": cost})])):
        with pytest.raises(pk.PathkitError, match="the edge 'a' -> 'b'"):
            search(form, "a", "b")


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((None, 0, 1), {}, "a graph must be"),
        (("abc", 0, 1), {}, "a graph must be"),
        ((np.ones((3, 3)), 0, 1), {}, r"must be \(node, cost\) pairs"),
        (({"a": ["bc"]}, "a", "bc"), {}, "graph.unweighted"),
        (({0: [1, 2]}, 0, 1), {}, "graph.unweighted"),
        (({(0, 0): [(0, 1)], (0, 1): []}, (0, 0), (0, 1)), {}, "graph.unweighted"),
        (({0: [(1, 2, 3)]}, 0, 1), {}, r"one is \(1, 2, 3\)"),
        ((lambda node: None, 0, 1), {}, "neighbours of 0 must be a collection"),
        (({0: [([1], 2)]}, 0, 1), {}, "neighbour of 0 must be hashable"),
        (([[(-1, 1)], []], 0, 1), {}, "0 -> -1 leaves the graph"),
        (([[(2, 1)], []], 0, 1), {}, "0 -> 2 leaves the graph"),
        (([[], []], -1, 1), {}, "start -1 is not a node"),
        (([[], []], 0, 0.5), {}, "goal 0.5 is not a node"),
        (({0: {1: 1}}, 0, 7), {}, "goal 7 is not a node"),
        (({0: {1: 1}}, 7, 7), {}, "start 7 is not a node"),
        ((TOWNS, "A", "Z"), {}, "goal 'Z' is not a node"),
        ((TOWNS, ["A"], "F"), {}, "start must be hashable"),
        ((TOWNS, "A", {"F"}), {}, "goal must be hashable"),
        ((TOWNS, "A", str.isupper), {}, "is_goal="),
        ((TOWNS, "A"), {}, "give a goal"),
        ((TOWNS, "A", "F"), {"is_goal": bool}, "not both"),
        ((TOWNS, "A"), {"is_goal": "F"}, "is_goal must be a function"),
        ((TOWNS, "A", "F"), {"heuristic": "euclidean"}, "heuristic must be a mapping"),
        ((TOWNS, "A", "F"), {"heuristic": {"A": 1}}, "no value for the node 'B'"),
        ((TOWNS, "A", "F"), {"heuristic": [0] * 6}, "no value for the node 'A'"),
        ((TOWNS, "A", "F"), {"heuristic": lambda node: math.nan}, "value for 'A'.*NaN"),
        ((TOWNS, "A", "F"), {"heuristic": lambda node: None}, "value for 'A'.*None"),
        ((TOWNS, "A", "F"), {"heuristic": lambda node, goal: 0}, "must take one argument"),
        ((TOWNS, "A", "F"), {"w": 2}, r"1/\(1\+W\)"),
        ((TOWNS, "A", "F"), {"max_cost": -1}, "max_cost"),
        ((TOWNS, "A", "F"), {"max_expanded": 1.5}, "max_expanded"),
        ((TOWNS, "A", "F"), {"weight": "km"}, "unknown option 'weight'"),
    ],
)
def test_bad_searches(search, arguments, options, message):
    with pytest.raises(pk.PathkitError, match=message):
        search(*arguments, **options)
    assert graph.astar(TOWNS, "A", "F").cost == 19


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: graph.ida_star(TOWNS, "A", "F", w=0), "w above 0"),
        (lambda: graph.dijkstra(TOWNS, "A", "F", heuristic={}), "unknown option 'heuristic'"),
        (lambda: graph.weighted_by({0: {}}, "km"), "needs a networkx graph"),
        (lambda: graph.weighted_by(TOWNS, "km"), "no edge of the graph has the attribute 'km'"),
        (lambda: graph.breadth_first(TOWNS, "Z"), "start 'Z'"),
        (lambda: graph.depth_first(TOWNS, "A", order="in"), "'pre', 'post'"),
        (lambda: graph.hop_heuristic(endless, 1), "needs the whole graph"),
        (lambda: graph.hop_heuristic({0: {1: 1}}, 7), "goal 7 is not a node"),
        (lambda: graph.check_heuristic(TOWNS, "F"), "needs a heuristic"),
        (lambda: graph.euclidean_heuristic(TOWNS, "F", {"A": (0, 0)}), "no value for the node 'B'"),
        (lambda: graph.euclidean_heuristic([[], []], 0, [(0, 0), (1,)]), "position of 1"),
        (lambda: graph.euclidean_heuristic([[], []], 0, [(0, 0), (1, math.nan)]), "NaN"),
        (lambda: graph.euclidean_heuristic([[], []], 0, [3, 4]), r"such as \(x, y\)"),
    ],
)
def test_other_bad_calls(call, message):
    with pytest.raises(pk.PathkitError, match=message):
        call()


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("option", ["heuristic", "is_goal"])
def test_a_callers_own_error_comes_through(search, option):
    goal = {"goal": "F"} if option == "heuristic" else {}
    with pytest.raises(TypeError, match="can only concatenate"):
        search(TOWNS, "A", **goal, **{option: lambda town: town + 1})


@pytest.mark.parametrize("name", [name for name in graph.__all__ if name.islower()])
def test_an_unknown_option_is_named(name):
    arguments = (TOWNS, "A", "F")[: 3 if name in ("astar", "dijkstra") else 1]
    with pytest.raises(pk.ArgumentTypeError, match="unknown option 'partial'"):
        getattr(graph, name)(*arguments, partial=True)


@pytest.mark.parametrize("form", [list, np.array, lambda rows: np.array(rows, bool)])
def test_an_adjacency_matrix_is_not_read_as_lists_of_neighbours(form):
    matrix = form([[0, 0, 1], [0, 0, 0], [0, 1, 0]])
    with pytest.raises(pk.ArgumentError, match="adjacency matrix"):
        graph.unweighted(matrix)
    advised = graph.unweighted([np.flatnonzero(row) for row in matrix])
    assert graph.dijkstra(advised, 0, 1) == [0, 2, 1]


@pytest.mark.parametrize("rows", [[[0, 1, 2]] * 3, np.array([[1, 2], [2, 0], [0, 1]])])
def test_tables_of_neighbours_are_not_taken_for_matrices(rows):
    assert graph.hop_distances(graph.unweighted(rows), 0) == {0: 0, 1: 1, 2: 1}

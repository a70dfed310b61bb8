import _thread
import gc
import math
import signal
import weakref
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, count, islice, repeat, starmap

import networkx as nx
import numpy as np
import pytest

import pathkit as pk
from pathkit import graph
from tests.graph.examples import REOPENING, REOPENING_H, SIX_NODES, TOWN_HOPS, TOWNS, endless

informed = pytest.mark.parametrize("search", [graph.astar, graph.ida_star])
every_search = pytest.mark.parametrize("search", [graph.astar, graph.ida_star, graph.dijkstra])


@informed
def test_six_towns(search):
    path = search(TOWNS, "A", "F", heuristic=TOWN_HOPS)
    assert (path, path.cost, path.bound) == (["A", "D", "F"], 19, 1)


def test_six_towns_step_by_step():
    steps = graph.trace(TOWNS, "A", "F", heuristic=TOWN_HOPS)
    assert [step.node for step in steps] == [None, *"ADCBF"]
    assert list(steps[-1].closed) == list("ADCBF")
    assert [step.open["C"] for step in steps[1:3]] == [(12, 13, "A"), (11, 12, "D")]
    assert [step.open["E"].g for step in steps[3:5]] == [22, 21]
    assert graph.hop_heuristic(TOWNS, "F") == {town: 5 * hops for town, hops in TOWN_HOPS.items()}


def test_six_nodes():
    assert graph.reachable(SIX_NODES, 4) == {2, 3, 4, 5, 6}
    assert graph.hop_distances(SIX_NODES, 1) == {1: 0, 2: 1, 3: 1, 4: 2, 5: 2, 6: 3}
    path = graph.dijkstra(SIX_NODES, 1, 3)
    assert (path, path.cost) == ([1, 2, 4, 3], 3)
    assert graph.dijkstra(SIX_NODES, 3, 1).status == "unreachable"


@informed
def test_a_heuristic_need_not_be_consistent(search):
    assert search(REOPENING, "S", "G", heuristic=REOPENING_H).cost == 5


def test_a_trace_shows_reopening():
    steps = graph.trace(REOPENING, "S", "G", heuristic=REOPENING_H)
    assert [step.node for step in steps] == [None, *"SBABG"]
    assert ("B" in steps[2].closed, "B" in steps[3].closed) == (True, False)
    assert steps[3].open["B"] == (2, 2, "A")


def test_names_cannot_break_a_trace_table():
    table = str(graph.trace({"a\nb": {"\x1b[2J": 1}}, "a\nb", "\x1b[2J"))
    assert all(line.isprintable() for line in table.split("\n"))
    assert r"'a\nb' (0, 0, -)" in table


@every_search
def test_a_free_cycle(search):
    ring = {0: {1: 0}, 1: {2: 0, 1: 0}, 2: {0: 0, 3: 1}, 4: {}}
    assert search(ring, 0, 3) == [0, 1, 2, 3]
    assert search(ring, 0, 4).status == "unreachable"


@every_search
def test_nodes_need_not_be_comparable(search):
    a, b, c = object(), frozenset(), 1j
    assert search({a: [(b, 1), (c, 1)], b: [(None, 1)], c: [(None, 2)]}, a, None) == [a, b, None]


@every_search
def test_the_start_is_the_goal(search):
    path = search(TOWNS, "A", "A", max_expanded=0)
    assert (path, path.cost, path.expanded) == (["A"], 0, 0)


@every_search
def test_an_endless_space(search):
    assert search(endless, 1, 100).cost == 8
    assert search(endless, 1, is_goal=lambda number: number % 37 == 0)[-1] == 37
    path = search(endless, 1, -1, max_expanded=500)
    assert (path.status, path.expanded, path.cost) == ("limit", 500, math.inf)
    assert search(endless, 1, -1, max_cost=6).status == "limit"


@pytest.mark.compiled
def test_an_endless_space_stops_by_default():
    def line(number):
        return ((number + 1, 0),)

    assert graph.ida_star(line, 0, -1).expanded == 1_000_000
    assert graph.trace(line, 0, -1).path.expanded == 1000
    for search in (graph.reachable, graph.distances):
        with pytest.raises(pk.ArgumentError, match="may be endless"):
            search(line, 0)


def test_limits_on_searches_with_no_goal():
    assert graph.hop_distances(endless, 1, max_expanded=3) == {1: 0, 2: 1, 3: 2}
    assert graph.distances(endless, 1, max_expanded=2) == {1: 0, 2: 1}
    assert graph.reachable(endless, 1, max_cost=2) == {1, 2, 3, 4}
    assert list(graph.depth_first(endless, 1, order="post", max_expanded=3)) == [3, 2, 1]


@pytest.mark.parametrize("traverse", [graph.breadth_first, graph.depth_first])
def test_traversals_are_lazy(traverse):
    asked = []
    nodes = traverse(lambda number: asked.append(number) or endless(number), 1)
    assert list(islice(nodes, 3)) == [1, 2, 3]
    assert asked == [1, 2]


def test_nothing_recurses():
    chain = graph.unweighted({node: [node + 1] for node in range(3000)})
    assert next(graph.depth_first(chain, 0, order="post")) == 3000
    assert graph.ida_star(chain, 0, 3000).cost == 3000


@informed
def test_infinity_removes_an_edge_or_a_node(search):
    assert search({0: {1: math.inf}}, 0, 1).status == "unreachable"
    assert search(TOWNS, "A", "F", heuristic={**TOWN_HOPS, "D": math.inf}, w=1).cost == 20


def test_networkx_weights():
    network = nx.Graph([(0, 1, {"km": 5}), (1, 2, {"km": np.float32(1)}), (0, 2, {"km": 9})])
    assert graph.dijkstra(network, 0, 2).cost == 1
    assert graph.dijkstra(graph.weighted_by(network, "km"), 0, 2).cost == 6
    assert graph.dijkstra(graph.unweighted(TOWNS), "A", "F").cost == 2


def test_a_search_leaves_the_graph_alone_and_lets_go_of_it():
    roads = defaultdict(list, a=[("b", 1), ("c", 2)])
    assert graph.dijkstra(roads, "a", "c")
    assert list(roads) == ["a"]

    def node():
        pass

    alive = weakref.ref(node)
    assert graph.astar({node: {1: 1}}, node, 1, heuristic={node: 0})
    del node
    gc.collect()
    assert alive() is None


def test_searches_may_nest_and_share_threads():
    def exact(town):
        return graph.dijkstra(TOWNS, town, "F").cost

    with ThreadPoolExecutor(3) as pool:
        paths = pool.map(lambda _: graph.astar(TOWNS, "A", "F", heuristic=exact), range(50))
    assert {path.cost for path in paths} == {19}


@pytest.mark.parametrize("is_real", [False, True])
def test_ida_star_does_not_take_a_pass_for_each_f(is_real):
    """A pass for each distinct f would expand each node hundreds of times."""
    side = 60 if pk.COMPILED else 20
    network, generator = nx.grid_2d_graph(side, side), np.random.default_rng(0)
    for _, _, attributes in network.edges(data=True):
        attributes["weight"] = 1 + generator.random() * is_real
    path = graph.ida_star(network, (0, 0), (side - 1, side - 1))
    assert path.cost == pytest.approx(nx.dijkstra_path_length(network, path[0], path[-1]))
    assert path.expanded < 20 * len(network)


def test_nodes_are_told_apart_as_in_a_dict():
    """-1 and -2 have one hash; 1 and 1.0 are one node; the rest make the table grow."""
    edges = {-1: {-2: 1}, -2: {1.0: 1}, 1: dict.fromkeys(range(2, 2000), 1)}
    assert graph.hop_distances(edges, -1) == {-1: 0, -2: 1, 1: 2} | dict.fromkeys(edges[1], 3)
    assert graph.dijkstra(edges, -1, 1999) == [-1, -2, 1, 1999]


@pytest.mark.parametrize(
    ("search", "ends"), [(graph.astar, (0, -1)), (graph.ida_star, (0, -1)), (graph.reachable, (0,))]
)
def test_ctrl_c_stops_a_search_at_once(search, ends, request):
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, handler))
    gc.disable()  # Hypothesis has a callback on collections, which would swallow the interrupt.
    request.addfinalizer(gc.enable)
    # An endless chain, built of C functions, as any Python code would deliver the signal itself.
    steps = zip(zip(count(1), repeat(0)))
    ctrl_c = filter(None, starmap(_thread.interrupt_main, [()]))
    edges = defaultdict(chain(islice(steps, 70_000), ctrl_c, steps).__next__)
    with pytest.raises(KeyboardInterrupt):
        search(edges.__getitem__, *ends)
    assert 70_000 <= len(edges) < 75_000

import math
import random
from itertools import pairwise

import networkx as nx
import pytest

import pathkit as pk
from pathkit import graph
from tests.graph.examples import forms, random_network

seeds = pytest.mark.parametrize("seed", range(120 if pk.COMPILED else 24))


def costs_to(network, goals):
    known = nx.multi_source_dijkstra_path_length(network.reverse(), goals)
    return [known.get(node, math.inf) for node in network]


def check(path, network, start, goals, optimum):
    if optimum == math.inf:
        assert (path.status, len(path), path.cost) == ("unreachable", 0, math.inf)
        return
    assert (path[0], path[-1] in goals, len(set(path))) == (start, True, len(path))
    assert path.cost == pytest.approx(nx.path_weight(network, list(path), "weight"), rel=1e-12)
    assert path.bound == math.inf or path.cost <= path.bound * optimum * (1 + 1e-12)


@seeds
def test_every_form_gives_the_optimum(seed):
    network, generator = random_network(seed)
    goal = generator.randrange(len(network))
    true_costs = costs_to(network, {goal})
    inconsistent = [cost * generator.uniform(0.01, 1) for cost in true_costs]
    heuristics = [None, inconsistent, dict(enumerate(inconsistent)), inconsistent.__getitem__]
    for form in forms(network):
        start, heuristic = generator.randrange(len(network)), generator.choice(heuristics)
        for path in (
            graph.dijkstra(form, start, goal),
            graph.astar(form, start, goal, heuristic=heuristic),
            graph.ida_star(form, start, goal, heuristic=heuristic),
        ):
            check(path, network, start, {goal}, true_costs[start])
            assert not path or path.bound == 1


@seeds
def test_weights_goal_tests_and_limits(seed):
    network, generator = random_network(seed)
    goals = set(generator.choices(range(len(network)), k=2))
    true_costs = costs_to(network, goals)
    heuristic = [cost * generator.uniform(0.01, 1) for cost in true_costs]
    searches = [(graph.astar, w) for w in (0, 0.2, 0.5, 0.8, 1)]
    for search, w in searches + [(graph.ida_star, w) for w in (0.2, 0.5, 1)]:
        start = generator.randrange(len(network))
        options = {"is_goal": goals.__contains__, "heuristic": heuristic, "w": w}
        path, optimum = search(network, start, **options), true_costs[start]
        check(path, network, start, goals, optimum)
        if 0 < optimum < math.inf:
            assert path.bound == (max(1, (1 - w) / w) if w else math.inf)
            assert search(network, start, max_cost=optimum * (1 + 1e-12), **options).found
            assert search(network, start, max_cost=optimum * 0.999, **options).status == "limit"
            assert search(network, start, max_expanded=path.expanded, **options) == path
            assert not search(network, start, max_expanded=path.expanded - 1, **options)


@seeds
def test_traversals_and_distances(seed):
    network, generator = random_network(seed)
    bare = [list(network[node]) for node in network]
    for form in (generator.choice(forms(network)[3:]), graph.unweighted(bare)):
        assert graph.reachable(form, 0) == {0} | nx.descendants(network, 0)
        assert list(graph.breadth_first(form, 0)) == list(nx.bfs_tree(network, 0))
        assert list(graph.depth_first(form, 0)) == list(nx.dfs_preorder_nodes(network, 0))
        after = list(graph.depth_first(form, 0, order="post"))
        assert after == list(nx.dfs_postorder_nodes(network, 0))
        shallow = list(graph.depth_first(form, 0, max_cost=2))
        assert shallow == list(nx.dfs_preorder_nodes(network, 0, depth_limit=2))
    for limit in (None, 2):
        hops = nx.single_source_shortest_path_length(network, 0, limit)
        costs = nx.single_source_dijkstra_path_length(network, 0, limit)
        assert graph.hop_distances(network, 0, max_cost=limit) == hops
        assert graph.distances(graph.unweighted(bare.__getitem__), 0, max_cost=limit) == hops
        assert graph.distances(network, 0, max_cost=limit) == costs
        assert graph.reachable(network, 0, max_cost=limit) == set(costs)


@seeds
def test_a_trace_follows_astar(seed):
    network, generator = random_network(seed)
    heuristic = [generator.uniform(0, 5) if node else 0 for node in network]
    start = len(network) - 1
    steps = graph.trace(network, start, 0, heuristic=heuristic)
    path = graph.astar(network, start, 0, heuristic=heuristic)
    assert (steps.path, len(steps)) == (path, 1 + path.expanded + path.found)
    for before, after in pairwise(steps):
        assert before.open[after.node].f == min(entry.f for entry in before.open.values())
        assert not after.open.keys() & after.closed.keys()


@seeds
def test_made_heuristics_are_consistent(seed):
    network, generator = random_network(seed)
    positions = [(generator.randrange(5), generator.random()) for _ in network]
    edges = list(network.edges(data="weight"))
    by_hops = graph.hop_heuristic(generator.choice(forms(network)[:-1]), 0)
    by_distance = graph.euclidean_heuristic(network, 0, positions)
    for heuristic in (by_hops, by_distance):
        assert heuristic[0] == 0
        assert all(heuristic[a] <= (cost + heuristic[b]) * (1 + 1e-9) for a, b, cost in edges)
        assert graph.check_heuristic(network, 0, heuristic).consistent
    least = min(cost for _, _, cost in edges)
    for node, hops in nx.shortest_path_length(network, target=0).items():
        assert by_hops[node] == pytest.approx(hops * least)
    rates = [cost / math.dist(positions[a], positions[b]) for a, b, cost in edges if a != b]
    expected = [min(rates, default=0) * math.dist(point, positions[0]) for point in positions]
    assert [by_distance[node] for node in network] == pytest.approx(expected)


@seeds
def test_check_heuristic(seed):
    network, generator = random_network(seed)
    true_costs = costs_to(network, {0})
    heuristic = list(true_costs)
    heuristic[generator.randrange(len(network))] *= generator.choice([0.1, 1, 2])
    report = graph.check_heuristic(network, 0, heuristic)
    broken = [
        (a, b) for a, b, cost in network.edges(data="weight") if heuristic[a] > cost + heuristic[b]
    ]
    assert report.admissible == all(
        h <= cost for h, cost in zip(heuristic, true_costs, strict=True)
    )
    assert report.consistent == (not broken) == (report.counterexample is None)
    if not report.admissible:
        example = report.counterexample
        assert (
            heuristic[example.node] == example.estimate > example.limit == true_costs[example.node]
        )
    elif broken:
        assert report.counterexample.edge in broken


@pytest.mark.parametrize("is_directed", [False, True])
def test_large_graphs_one_after_another(is_directed):
    """Past their first nodes, neighbours are looked up ahead. None may outlive its search."""
    for seed in range(6):
        generator = random.Random(seed)
        network = nx.gnm_random_graph(400, 1200, seed, is_directed)
        for _, _, attributes in network.edges(data=True):
            attributes["weight"] = generator.randint(1, 9)
        for _ in range(5):
            start, goal = generator.sample(range(400), 2)
            optimum = nx.single_source_dijkstra_path_length(network, start).get(goal, math.inf)
            check(graph.dijkstra(network, start, goal), network, start, {goal}, optimum)

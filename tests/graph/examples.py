"""Textbook graphs, and seeded random ones in every form."""

import random
from types import MappingProxyType

import networkx as nx

TOWNS = nx.Graph()
TOWNS.add_weighted_edges_from(
    zip("AAABCCCD", "BCDEDEFF", [10, 12, 5, 11, 6, 11, 8, 14], strict=True)
)
TOWN_HOPS = {"A": 2, "B": 3, "C": 1, "D": 1, "E": 2, "F": 0}
SIX_NODES = {1: {2: 1, 3: 4}, 2: {4: 1, 5: 2}, 4: {3: 1, 5: 2}, 5: {6: 1}, 6: {2: 1}}
REOPENING = {"S": {"A": 1, "B": 3}, "A": {"B": 1}, "B": {"G": 3}}
REOPENING_H = {"S": 0, "A": 4, "B": 0, "G": 0}

COSTS = [
    lambda generator: generator.randint(1, 9),
    lambda generator: generator.choice([0, 0, 1, 2]),
    lambda generator: generator.random(),
    lambda generator: 10 ** generator.uniform(-6, 6),
]


def random_network(seed):
    """A directed graph on 0 to n-1, with loops, and the generator that made it."""
    generator = random.Random(seed)
    size = generator.randint(1, 40)
    network = nx.empty_graph(size, nx.DiGraph)
    for _ in range(generator.randint(size, 4 * size)):
        ends = generator.choices(range(size), k=2)
        network.add_edge(*ends, weight=COSTS[seed % len(COSTS)](generator))
    return network, generator


def forms(network):
    lists = [[(b, cost) for _, b, cost in network.edges(a, data="weight")] for a in network]
    parallel = nx.MultiDiGraph(network)
    parallel.add_weighted_edges_from(
        (a, b, cost + 1) for a, b, cost in network.edges(data="weight")
    )
    return [
        network,
        parallel,
        network.subgraph(network),
        lists,
        tuple([list(pair) for pair in pairs] for pairs in lists),
        dict(enumerate(lists)),
        {node: dict(pairs) for node, pairs in enumerate(lists)},
        MappingProxyType({node: MappingProxyType(dict(pairs)) for node, pairs in enumerate(lists)}),
        lambda node: iter(lists[node]),
    ]


def endless(number):
    return [(number + 1, 1), (2 * number, 1)]

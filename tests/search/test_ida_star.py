"""The loop on a walk of its own. Graphs and puzzles test it compiled."""

import networkx as nx
import pytest

from pathkit.search.ida_space import NumberedIdaSpace
from pathkit.search.ida_star import IdaStar
from tests.graph.examples import random_network

pytestmark = pytest.mark.uncompiled


class NetworkWalk(NumberedIdaSpace):
    def __init__(self, network):
        super().__init__(len(network))
        self.network = network
        self.reserve_moves(len(network))

    def list_successors(self, cost):
        for index, (_, node, step) in enumerate(self.network.edges(self.node, data="weight")):
            self.moves[index], self.costs[index], self.estimates[index] = node, cost + step, 0
        return len(self.network[self.node])

    def is_goal(self):
        return self.node == 0


def result(walk, start, slice_size):
    search = IdaStar()
    walk.begin(start)
    search.begin(walk, 0.5, 0.0)
    while not search.run(slice_size):
        assert search.expanded % slice_size == 0
    return search.goal_cost, search.route(), search.expanded


@pytest.mark.parametrize("seed", range(20))
def test_neither_pauses_nor_earlier_searches_change_the_result(seed):
    network, _ = random_network(seed)
    walk = NetworkWalk(network)
    for start, optimum in nx.shortest_path_length(network, target=0, weight="weight").items():
        fresh = result(NetworkWalk(network), start, 10**9)
        assert fresh[0] == pytest.approx(optimum)
        assert result(walk, start, 1) == result(walk, start, 7) == fresh
        walk.this_pass += 2**29  # So that the numbering of passes starts again now and then.

"""After Ctrl-C or an exception from a callback, later calls give the right answers."""

from itertools import count

import pytest

from pathkit import graph
from tests.graph.examples import TOWN_HOPS, TOWNS
from tests.interrupts import interrupted

# The hub has enough edges to make every buffer grow.
HUB = {"hub": dict.fromkeys(range(300), 1), 299: {"end": 1}}
TRAVERSALS = [
    graph.breadth_first,
    graph.depth_first,
    lambda network, start: graph.depth_first(network, start, order="post"),
]


def roads(town):
    return {other: edge["weight"] for other, edge in TOWNS[town].items()}


@pytest.mark.parametrize("search", [graph.astar, graph.ida_star, graph.trace])
def test_an_interrupted_search_does_not_spoil_the_next(search):
    def answer():
        result = search(TOWNS, "A", "F", heuristic=TOWN_HOPS)
        return list(result), getattr(result, "path", result).expanded

    expected = answer()
    hub = {"max_expanded": 3} if search is graph.trace else {}
    answers = [
        answer() for _ in interrupted(object, lambda _: search(HUB, "hub", "end", **hub), most=15)
    ]
    assert len(answers) > 3
    assert all(each == expected for each in answers)


@pytest.mark.parametrize("search", [graph.astar, graph.ida_star])
def test_a_failing_heuristic_does_not_spoil_the_next_search(search):
    for town in "ABCDE":
        with pytest.raises(ZeroDivisionError):
            search(TOWNS, "A", "F", heuristic=lambda node, town=town: 0 / (node != town))
        assert search(HUB, "hub", "end") == ["hub", 299, "end"]


@pytest.mark.parametrize("traverse", TRAVERSALS)
def test_a_traversal_goes_on_after_an_interrupt(traverse):
    def consume(made):
        nodes, seen = made
        for node in nodes:
            seen.append(node)

    cases = interrupted(lambda: (traverse(HUB, "hub"), []), consume, most=10)
    orders = {(*seen, *nodes) for nodes, seen in cases}
    assert orders == {tuple(traverse(HUB, "hub"))}


@pytest.mark.parametrize("traverse", TRAVERSALS)
@pytest.mark.parametrize("failing_call", range(len(TOWNS)))
def test_a_traversal_goes_on_after_its_graph_fails(traverse, failing_call):
    calls, seen = count(), []

    def failing(town):
        if next(calls) == failing_call:
            raise KeyboardInterrupt
        return roads(town)

    nodes = traverse(failing, "A")
    with pytest.raises(KeyboardInterrupt):
        seen.extend(nodes)
    assert seen + list(nodes) == list(traverse(roads, "A"))

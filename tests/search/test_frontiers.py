import pytest
from hypothesis import given
from hypothesis import strategies as st

from pathkit.search.frontier import Buckets, Heap, Queue, Stack

pytestmark = pytest.mark.uncompiled

PRIORITIES = st.floats(0, 20) | st.floats(0, 1e30) | st.integers(0, 10_000)


def filled(frontier, priorities):
    for record, priority in enumerate(priorities):
        frontier.push(record, priority, -record)
    return frontier


def drain(frontier):
    records = []
    while count := frontier.take(7):
        records += frontier.taken[:count]
    return records


def test_stacks_and_queues_grow():
    assert drain(filled(Queue(), range(600))) == list(range(600))
    assert drain(filled(Stack(), range(600))) == list(range(600))[::-1]


@given(st.lists(PRIORITIES))
def test_a_heap_sorts_by_priority_and_then_tie(priorities):
    expected = sorted(range(len(priorities)), key=lambda record: (priorities[record], -record))
    assert drain(filled(Heap(), priorities)) == expected


@given(st.lists(PRIORITIES), st.integers(1, 90))
def test_buckets_sort_to_within_their_width(priorities, repeats):
    priorities *= repeats
    records = drain(filled(Buckets(), priorities))
    assert sorted(records) == list(range(len(priorities)))
    buckets = [int(priorities[record]) for record in records]
    assert buckets == sorted(buckets)

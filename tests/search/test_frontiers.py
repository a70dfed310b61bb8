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


def drain(frontier, most=7):
    records = []
    while count := frontier.pop(most):
        records += frontier.popped[:count]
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
    records = drain(filled(Buckets(), priorities), 1)
    assert sorted(records) == list(range(len(priorities)))
    buckets = [int(priorities[record]) for record in records]
    assert buckets == sorted(buckets)


def test_a_small_batch_is_made_up_from_the_next_buckets_but_not_from_far_ones():
    buckets = filled(Buckets(), [0, 1, 2, 3, 50])
    batches = []
    while count := buckets.pop(7):
        batches.append(buckets.popped[:count])
    assert batches == [[0], [1, 2, 3], [4]]


def test_buckets_are_empty_after_clearing():
    buckets = filled(Buckets(), [index % 900 for index in range(5000)])
    buckets.pop(7)
    buckets.clear()
    assert drain(filled(buckets, [5, 800, 2]), 1) == [2, 0, 1]

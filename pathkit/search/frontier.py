"""Frontiers: the order in which a search takes its open records."""

import math

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, grown, zeros

FIRST_CAPACITY = 256
INFINITY = cython.declare(cython.double, math.inf)
RING_SIZE = cython.declare(cython.int, 4096)
RING_MASK = cython.declare(cython.int, RING_SIZE - 1)
LONGEST_WALK = cython.declare(cython.int, 6)
LAST_BUCKET = cython.declare(cython.double, 2.0**52)


class Frontier:
    """Holds record numbers. A record may be in it many times; the loop skips closed ones."""

    def __init__(self) -> None:
        self.records: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.capacity = FIRST_CAPACITY
        self.size = 0

    def clear(self) -> None:
        self.size = 0

    def push(self, record: cython.int, priority: cython.double, tie: cython.double) -> cython.int:
        if self.size == self.capacity:
            with cython.gil:
                self._grow()
        self.records[self.size] = record
        self.size += 1
        return 0

    def pop(self) -> cython.int:
        """The next record, or 0 when there is none."""
        return 0

    def _grow(self) -> None:
        self.records = grown(self.records, 0)
        self.capacity = len(self.records)


class Stack(Frontier):
    """Last in, first out."""

    def pop(self) -> cython.int:
        if self.size == 0:
            return 0
        self.size -= 1
        return self.records[self.size]


class Queue(Frontier):
    """First in, first out."""

    def __init__(self) -> None:
        Frontier.__init__(self)
        self.taken = 0

    def clear(self) -> None:
        self.size = self.taken = 0

    def pop(self) -> cython.int:
        if self.taken == self.size:
            return 0
        self.taken += 1
        return self.records[self.taken - 1]


class Heap(Frontier):
    """Lowest priority first, and among equals the lowest `tie`."""

    def __init__(self) -> None:
        Frontier.__init__(self)
        self.priorities: Floats = zeros(FIRST_CAPACITY, np.float64)
        self.ties: Floats = zeros(FIRST_CAPACITY, np.float64)

    def push(self, record: cython.int, priority: cython.double, tie: cython.double) -> cython.int:
        Frontier.push(self, record, priority, tie)
        self._rise(self.size - 1, record, priority, tie)
        return 0

    def pop(self) -> cython.int:
        if self.size == 0:
            return 0
        best: cython.int = self.records[0]
        self.size -= 1
        last: cython.int = self.size
        # Sinking the hole all the way needs no unpredictable branch, and the last entry,
        # which fills it, seldom has far to rise.
        hole: cython.int = 0
        child: cython.int = 1
        while child < last:
            child += self._precedes(self.priorities[child + 1], self.ties[child + 1], child)
            self._put(hole, self.records[child], self.priorities[child], self.ties[child])
            hole = child
            child = 2 * hole + 1
        self._rise(hole, self.records[last], self.priorities[last], self.ties[last])
        return best

    def _rise(
        self, hole: cython.int, record: cython.int, priority: cython.double, tie: cython.double
    ) -> None:
        while hole > 0:
            parent: cython.int = (hole - 1) >> 1
            if not self._precedes(priority, tie, parent):
                break
            self._put(hole, self.records[parent], self.priorities[parent], self.ties[parent])
            hole = parent
        self._put(hole, record, priority, tie)

    def _precedes(
        self, priority: cython.double, tie: cython.double, entry: cython.int
    ) -> cython.bint:
        other: cython.double = self.priorities[entry]
        return (priority < other) | ((priority <= other) & (tie < self.ties[entry]))

    def _put(
        self, entry: cython.int, record: cython.int, priority: cython.double, tie: cython.double
    ) -> None:
        self.records[entry] = record
        self.priorities[entry] = priority
        self.ties[entry] = tie

    def _grow(self) -> None:
        self.priorities = grown(self.priorities, self.capacity + 1)
        self.ties = grown(self.ties, self.capacity + 1)
        Frontier._grow(self)


class Buckets(Heap):
    """Lowest priority first, in constant time where priorities rise by small steps.

    A ring of buckets covers the priorities just ahead, each a short sorted list with the
    newest of equals first. Whatever falls outside the ring, or deep into a crowded bucket,
    goes to the heap. So the order is exact for any priorities; only speed depends on them.
    """

    def __init__(self) -> None:
        Heap.__init__(self)
        # Links below RING_SIZE are the heads of the buckets; link 0 as a successor ends a list.
        self.next_links: Ints = zeros(RING_SIZE + FIRST_CAPACITY, np.intc)
        self.link_records: Ints = zeros(RING_SIZE + FIRST_CAPACITY, np.intc)
        self.link_priorities: Floats = zeros(RING_SIZE + FIRST_CAPACITY, np.float64)
        self.link_priorities[0] = INFINITY
        self.link_capacity = len(self.next_links)
        self.links_used = RING_SIZE
        self.free_link = self.in_ring = self.current = self.furthest = 0
        self.per_priority = 1.0

    def set_bucket_width(self, width: cython.double) -> None:
        """Only while empty. A good width leaves a few entries in each bucket."""
        self.per_priority = 1.0 / width

    def clear(self) -> None:
        bucket: cython.longlong
        for bucket in range(self.current, self.furthest + 1):
            self.next_links[bucket & RING_MASK] = 0
        self.links_used = RING_SIZE
        self.size = self.free_link = self.in_ring = self.current = self.furthest = 0

    def push(self, record: cython.int, priority: cython.double, tie: cython.double) -> cython.int:
        position: cython.double = priority * self.per_priority
        if not self.current <= position < self.current + RING_SIZE:
            return Heap.push(self, record, priority, tie)
        bucket: cython.longlong = cython.cast(cython.longlong, position)
        before: cython.int = bucket & RING_MASK
        after: cython.int = self.next_links[before]
        walked: cython.int = 0
        while self.link_priorities[after] < priority:
            if walked == LONGEST_WALK:
                return Heap.push(self, record, priority, tie)
            before = after
            after = self.next_links[after]
            walked += 1
        link: cython.int = self._new_link()
        self.link_records[link] = record
        self.link_priorities[link] = priority
        self.next_links[link] = after
        self.next_links[before] = link
        self.furthest = max(self.furthest, bucket)
        self.in_ring += 1
        return 0

    def pop(self) -> cython.int:
        heap_best: cython.double = self.priorities[0] if self.size else INFINITY
        heap_bucket: cython.longlong = cython.cast(
            cython.longlong, min(heap_best * self.per_priority, LAST_BUCKET)
        )
        if self.in_ring == 0:
            if self.size:
                self.current = self.furthest = max(heap_bucket, 0)
            return Heap.pop(self)
        # The ring never turns past the heap's best, whose successors it has yet to take in.
        bucket: cython.longlong = self.current
        while self.next_links[bucket & RING_MASK] == 0 and bucket < heap_bucket:
            bucket += 1
        self.current = bucket
        link: cython.int = self.next_links[bucket & RING_MASK]
        if link == 0 or heap_best < self.link_priorities[link]:
            return Heap.pop(self)
        self.next_links[bucket & RING_MASK] = self.next_links[link]
        self.next_links[link] = self.free_link
        self.free_link = link
        self.in_ring -= 1
        return self.link_records[link]

    def _new_link(self) -> cython.int:
        link: cython.int = self.free_link
        if link:
            self.free_link = self.next_links[link]
            return link
        if self.links_used == self.link_capacity:
            with cython.gil:
                self._grow_links()
        self.links_used += 1
        return self.links_used - 1

    def _grow_links(self) -> None:
        self.next_links = grown(self.next_links, 0)
        self.link_records = grown(self.link_records, 0)
        self.link_priorities = grown(self.link_priorities, 0)
        self.link_capacity = len(self.next_links)

"""Frontiers: the order in which a search takes its open records."""

import math

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, grown, zeros

LARGEST_BATCH = 64
MOST_OFFERS = 1024
FIRST_CAPACITY = 256
INFINITY = cython.declare(cython.double, math.inf)
RING_SIZE = cython.declare(cython.int, 4096)
RING_MASK = cython.declare(cython.int, RING_SIZE - 1)
CHUNK = cython.declare(cython.int, 64)
CHUNK_MASK = cython.declare(cython.int, CHUNK - 1)
LAST_BUCKET = cython.declare(cython.double, 2.0**52)


class Frontier:
    """Holds record numbers. A record may be in it many times; the loop skips closed ones.

    `take` puts the next records in `taken`. If it sets `is_loose`, they are only roughly the
    next, and `settle` makes the order strict until the search has moved well past them.
    """

    def __init__(self) -> None:
        self.records: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.taken: Ints = zeros(LARGEST_BATCH, np.intc)
        self.new_records: Ints = zeros(MOST_OFFERS, np.intc)
        self.new_priorities: Floats = zeros(MOST_OFFERS, np.float64)
        self.new_ties: Floats = zeros(MOST_OFFERS, np.float64)
        self.capacity = FIRST_CAPACITY
        self.size = 0
        self.is_loose = False

    def clear(self) -> None:
        self.size = 0

    def push(self, record: cython.int, priority: cython.double, tie: cython.double) -> cython.int:
        if self.size == self.capacity:
            with cython.gil:
                self._grow()
        self.records[self.size] = record
        self.size += 1
        return 0

    def push_new(self, count: cython.int) -> cython.int:
        """Pushes the first entries of the three `new_` arrays."""
        index: cython.int
        for index in range(count):
            self.push(self.new_records[index], self.new_priorities[index], self.new_ties[index])
        return 0

    def take(self, most: cython.int) -> cython.int:
        """Returns how many records it took: from 1 to `most`, or 0 when there are none."""
        return 0

    def settle(self) -> cython.int:
        return 0

    def _grow(self) -> None:
        self.records = grown(self.records, 0)
        self.capacity = len(self.records)


class Stack(Frontier):
    """Last in, first out."""

    def take(self, most: cython.int) -> cython.int:
        if self.size == 0:
            return 0
        self.size -= 1
        self.taken[0] = self.records[self.size]
        return 1


class Queue(Frontier):
    """First in, first out."""

    def __init__(self) -> None:
        Frontier.__init__(self)
        self.first = 0

    def clear(self) -> None:
        self.size = self.first = 0

    def take(self, most: cython.int) -> cython.int:
        if self.first == self.size:
            return 0
        self.taken[0] = self.records[self.first]
        self.first += 1
        return 1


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

    def take(self, most: cython.int) -> cython.int:
        if self.size == 0:
            return 0
        self.taken[0] = self.records[0]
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
        return 1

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
    """Roughly the lowest priority first, in constant time and in batches.

    A ring of buckets covers the priorities just ahead; each is a stack of chunks. Whatever
    falls outside the ring goes to the heap, so any priorities work, though small rises work
    fastest. Records within a bucket come loosely ordered: the tree must reopen nodes.
    """

    def __init__(self) -> None:
        Heap.__init__(self)
        self.tops: Ints = zeros(RING_SIZE, np.intc)  # One past a bucket's newest slot, or 0.
        # A chunk's first slot holds the top of the chunk below it, or the next free chunk.
        self.slots: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.slot_priorities: Floats = zeros(FIRST_CAPACITY, np.float64)
        self.new_buckets: Ints = zeros(MOST_OFFERS, np.intc)
        self.slots_used = CHUNK  # So that no chunk is numbered 0.
        self.free_chunk = self.chunks_in_ring = self.current = 0
        self.per_priority = 1.0

    def set_bucket_width(self, width: cython.double) -> None:
        """Only while empty. A good width leaves some dozens of entries in each bucket."""
        self.per_priority = 1.0 / width

    def clear(self) -> None:
        while self.chunks_in_ring:
            while self._top():
                self._drop(self._top_entries())
            self.current += 1
        self.size = self.current = 0

    def push(self, record: cython.int, priority: cython.double, tie: cython.double) -> cython.int:
        return self._put_in(self._bucket_for(priority), record, priority, tie)

    def push_new(self, count: cython.int) -> cython.int:
        index: cython.int
        for index in range(count):
            self.new_buckets[index] = self._bucket_for(self.new_priorities[index])
        for index in range(count):
            record: cython.int = self.new_records[index]
            self._put_in(
                self.new_buckets[index], record, self.new_priorities[index], self.new_ties[index]
            )
        return 0

    def _bucket_for(self, priority: cython.double) -> cython.int:
        """-1 outside the ring."""
        position: cython.double = priority * self.per_priority
        if not self.current <= position < self.current + RING_SIZE:
            return -1
        bucket: cython.int = cython.cast(cython.longlong, position) & RING_MASK
        return bucket

    def _put_in(
        self, bucket: cython.int, record: cython.int, priority: cython.double, tie: cython.double
    ) -> cython.int:
        if bucket < 0:
            return Heap.push(self, record, priority, tie)
        top: cython.int = self.tops[bucket]
        if top & CHUNK_MASK == 0:
            top = self._new_chunk(top) + 1
        self.slots[top] = record
        self.slot_priorities[top] = priority
        self.tops[bucket] = top + 1
        return 0

    def take(self, most: cython.int) -> cython.int:
        index: cython.int
        self.is_loose = self._turn_ring()
        if not self.is_loose:
            return Heap.take(self, most)
        count: cython.int = min(most, self._top_entries())
        first: cython.int = self._top() - count
        for index in range(count):
            self.taken[index] = self.slots[first + index]
        self._drop(count)
        return count

    def settle(self) -> cython.int:
        """Hands the current bucket to the heap, and turns the ring past it."""
        while self._top():
            slot: cython.int = self._top() - 1
            Heap.push(self, self.slots[slot], self.slot_priorities[slot], INFINITY)
            self._drop(1)
        self.current += 1
        self.is_loose = False
        return 0

    def _turn_ring(self) -> cython.bint:
        """Turns to the next bucket in use, unless the heap's best comes first. Says which."""
        heap_best: cython.double = self.priorities[0] if self.size else INFINITY
        heap_bucket: cython.longlong = cython.cast(
            cython.longlong, min(heap_best * self.per_priority, LAST_BUCKET)
        )
        if self.chunks_in_ring == 0:
            if self.size:
                self.current = max(self.current, heap_bucket)
            return False
        bucket: cython.longlong = self.current
        while self.tops[bucket & RING_MASK] == 0 and bucket < heap_bucket:
            bucket += 1
        self.current = bucket
        return bucket <= heap_bucket and self.tops[bucket & RING_MASK] != 0

    def _top(self) -> cython.int:
        return self.tops[self.current & RING_MASK]

    def _top_entries(self) -> cython.int:
        """How many records the current bucket's top chunk holds."""
        return (self._top() - 1) & CHUNK_MASK

    def _drop(self, count: cython.int) -> None:
        top: cython.int = self._top() - count
        if (top - 1) & CHUNK_MASK == 0:
            chunk: cython.int = top - 1
            top = self.slots[chunk]
            self.slots[chunk] = self.free_chunk
            self.free_chunk = chunk
            self.chunks_in_ring -= 1
        self.tops[self.current & RING_MASK] = top

    def _new_chunk(self, top_below: cython.int) -> cython.int:
        chunk: cython.int = self.free_chunk
        if chunk:
            self.free_chunk = self.slots[chunk]
        else:
            chunk = self.slots_used
            if chunk == len(self.slots):
                with cython.gil:
                    self._grow_slots()
            self.slots_used += CHUNK
        self.slots[chunk] = top_below
        self.chunks_in_ring += 1
        return chunk

    def _grow_slots(self) -> None:
        self.slot_priorities = grown(self.slot_priorities, 0)
        self.slots = grown(self.slots, 0)

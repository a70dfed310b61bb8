"""Frontiers, or open lists: a stack, a queue, a binary heap and a bucket queue.

They hold the numbers of records in the search tree, and decide the order of expansion.
"""

import math

import cython
import numpy as np

from pathkit.buffers import Floats, Ints, grown, zeros

LARGEST_BATCH = 64
MOST_SUCCESSORS = 1024
FIRST_CAPACITY = 256
INFINITY = cython.declare(cython.double, math.inf)
RING_MASK = cython.declare(cython.const[cython.int], 2**12 - 1)
CHUNK = cython.declare(cython.const[cython.int], 2**6)
CHUNK_MASK = cython.declare(cython.const[cython.int], 2**6 - 1)
SMALL_BATCH = cython.declare(cython.const[cython.int], 4)
BUCKETS_AHEAD = cython.declare(cython.const[cython.int], 8)
LAST_BUCKET = cython.declare(cython.const[cython.double], 2.0**52)


class Frontier:
    """The interface of an open list, and the growable array that most of them use.

    There is no decrease-key: a record is pushed again when its g falls, and the loop skips the
    stale entries.

    Attributes:
        popped: The records that the last `pop` took.
        is_approximate: Those were only roughly the best. See `make_strict`.
        new_records, new_priorities, new_ties: The input of `push_new`.
    """

    def __init__(self) -> None:
        self.records: Ints = zeros(FIRST_CAPACITY, np.intc)
        if not cython.compiled:
            self.popped, self.new_records = [0] * LARGEST_BATCH, [0] * MOST_SUCCESSORS
            self.new_priorities, self.new_ties = [0.0] * MOST_SUCCESSORS, [0.0] * MOST_SUCCESSORS
        self.capacity = FIRST_CAPACITY
        self.size = 0
        self.is_approximate = False

    def clear(self) -> None:
        self.size = 0

    def push(self, record: cython.int, priority: float, tie: float) -> cython.int:
        """Adds a record. `tie` orders records of equal priority, lowest first."""
        if self.size == self.capacity:
            with cython.gil:
                self._grow()
        self.records[self.size] = record
        self.size += 1
        return 0

    def push_new(self, count: cython.int) -> cython.int:
        """Pushes the first `count` entries of the three `new_` arrays."""
        for index in range(count):
            self.push(self.new_records[index], self.new_priorities[index], self.new_ties[index])
        return 0

    def pop(self, most: cython.int) -> cython.int:
        """Moves the next records to `popped`. Returns how many: 1 to `most`, or 0 if empty."""
        return 0

    def make_strict(self) -> cython.int:
        """Makes `pop` follow the exact order, until the search is past the present priorities."""
        return 0

    def _grow(self) -> None:
        self.records = grown(self.records, 0)
        self.capacity = len(self.records)


class Stack(Frontier):
    """Last in, first out, for depth-first search."""

    def pop(self, most: cython.int) -> cython.int:
        if self.size == 0:
            return 0
        self.size -= 1
        self.popped[0] = self.records[self.size]
        return 1


class Queue(Frontier):
    """First in, first out, for breadth-first search."""

    def __init__(self) -> None:
        Frontier.__init__(self)
        self.first = 0

    def clear(self) -> None:
        self.size = self.first = 0

    def pop(self, most: cython.int) -> cython.int:
        if self.first == self.size:
            return 0
        self.popped[0] = self.records[self.first]
        self.first += 1
        return 1


class Heap(Frontier):
    """A binary heap: the lowest priority first, and among equals the lowest `tie`."""

    def __init__(self) -> None:
        Frontier.__init__(self)
        self.priorities: Floats = zeros(FIRST_CAPACITY, np.float64)
        self.ties: Floats = zeros(FIRST_CAPACITY, np.float64)

    def push(self, record: cython.int, priority: float, tie: float) -> cython.int:
        Frontier.push(self, record, priority, tie)
        self._sift_up(self.size - 1, record, priority, tie)
        return 0

    def pop(self, most: cython.int) -> cython.int:
        if self.size == 0:
            return 0
        self.popped[0] = self.records[0]
        self.size -= 1
        last: cython.int = self.size
        # Bottom-up deletion: sinking the hole to a leaf needs no unpredictable branch, and the
        # last entry, which fills it, seldom has far to rise.
        hole: cython.int = 0
        child: cython.int = 1
        while child < last:
            child += self._precedes(self.priorities[child + 1], self.ties[child + 1], child)
            self._put(hole, self.records[child], self.priorities[child], self.ties[child])
            hole = child
            child = 2 * hole + 1
        self._sift_up(hole, self.records[last], self.priorities[last], self.ties[last])
        return 1

    def _sift_up(self, hole: cython.int, record: cython.int, priority: float, tie: float) -> None:
        """Fills a hole with an entry, after moving down the ancestors that it precedes."""
        while hole > 0:
            parent: cython.int = (hole - 1) >> 1
            if not self._precedes(priority, tie, parent):
                break
            self._put(hole, self.records[parent], self.priorities[parent], self.ties[parent])
            hole = parent
        self._put(hole, record, priority, tie)

    def _precedes(self, priority: float, tie: float, entry: cython.int) -> cython.bint:
        other: float = self.priorities[entry]
        return (priority < other) | ((priority <= other) & (tie < self.ties[entry]))

    def _put(self, entry: cython.int, record: cython.int, priority: float, tie: float) -> None:
        self.records[entry] = record
        self.priorities[entry] = priority
        self.ties[entry] = tie

    def _grow(self) -> None:
        self.priorities = grown(self.priorities, self.capacity + 1)
        self.ties = grown(self.ties, self.capacity + 1)
        Frontier._grow(self)


class Buckets(Heap):
    """A bucket queue: roughly the lowest priority first, in constant time and in batches.

    A ring of 4,096 buckets of equal width covers the priorities just ahead of the search.
    Whatever falls outside the ring goes to the inherited heap, so any priorities work, though it
    is fastest when f rises in small steps. Records within a bucket are not sorted, so the tree
    must reopen nodes.

    Each bucket is a stack, stored as a linked list of *chunks* of 64 slots from one pool. A
    chunk's first slot is its header. In `slots`, that holds the top of the chunk below, or for a
    free chunk the next free one. In `slot_priorities`, it holds the chunk's bucket.

    Attributes:
        tops: For each bucket, one past its newest slot, or 0 if it is empty.
        slots, slot_priorities: The pool: each entry's record and priority.
        current: The number of the ring's first bucket, which is a priority over the bucket
            width. Its place in `tops` is `current & RING_MASK`.
    """

    def __init__(self) -> None:
        Heap.__init__(self)
        if not cython.compiled:
            self.tops = [0] * (RING_MASK + 1)
        self.slots: Ints = zeros(FIRST_CAPACITY, np.intc)
        self.slot_priorities: Floats = zeros(FIRST_CAPACITY, np.float64)
        self.slots_used = CHUNK  # So that no chunk is numbered 0.
        self.free_chunk = self.chunks_in_ring = self.current = 0
        self.per_priority = 1.0

    def set_bucket_width(self, width: float) -> None:
        """Call it only while empty. A good width leaves some dozens of entries in each bucket."""
        self.per_priority = 1.0 / width

    def clear(self) -> None:
        for chunk in range(1, self.slots_used // CHUNK):
            self.tops[cython.cast(cython.int, self.slot_priorities[chunk * CHUNK])] = 0
        self.slots_used = CHUNK  # So that no chunk is numbered 0.
        self.size = self.free_chunk = self.chunks_in_ring = self.current = 0

    def push(self, record: cython.int, priority: float, tie: float) -> cython.int:
        # A lone entry goes to the heap, so that `pop` need not scan empty buckets to find it.
        is_alone: cython.bint = self.size == self.chunks_in_ring == 0
        return self._put_in(-1 if is_alone else self._bucket_for(priority), record, priority, tie)

    def push_new(self, count: cython.int) -> cython.int:
        index: cython.Py_ssize_t
        for index in range(count):
            priority: float = self.new_priorities[index]
            bucket: cython.Py_ssize_t = self._bucket_for(priority)
            self._put_in(bucket, self.new_records[index], priority, self.new_ties[index])
        return 0

    def _bucket_for(self, priority: float) -> cython.Py_ssize_t:
        """The place in `tops` for a priority, or -1 if it lies outside the ring."""
        scaled: float = min(priority * self.per_priority, LAST_BUCKET)
        bucket: cython.longlong = cython.cast(cython.longlong, scaled)
        return bucket & RING_MASK if (bucket - self.current) & ~RING_MASK == 0 else -1

    def _put_in(
        self, bucket: cython.Py_ssize_t, record: cython.int, priority: float, tie: float
    ) -> cython.int:
        """Pushes an entry on a bucket, or on the heap if `bucket` is -1."""
        if bucket < 0:
            return Heap.push(self, record, priority, tie)
        top: cython.Py_ssize_t = self.tops[bucket]
        if top & CHUNK_MASK == 0:
            top = self._new_chunk(bucket) + 1
        self.slots[top] = record
        self.slot_priorities[top] = priority
        self.tops[bucket] = top + 1
        return 0

    def pop(self, most: cython.int) -> cython.int:
        """Takes records from the first bucket in use, or one from the heap if that comes first.

        A batch smaller than `SMALL_BATCH` is topped up from the next few buckets.
        """
        self.is_approximate = self._advance_ring()
        if not self.is_approximate:
            return Heap.pop(self, most)
        count: cython.int = self._take_from(self.current & RING_MASK, 0, most)
        for ahead in range(BUCKETS_AHEAD):
            if count >= min(most, SMALL_BATCH):
                break
            bucket: cython.int = self.current + ahead & RING_MASK
            if self.tops[bucket]:
                count = self._take_from(bucket, count, most)
        return count

    def _take_from(self, bucket: cython.int, taken: cython.int, most: cython.int) -> cython.int:
        """Moves records from a bucket's top chunk to `popped`, which already holds `taken`.

        Returns how many `popped` then holds.
        """
        top: cython.int = self.tops[bucket]
        count: cython.int = min(most - taken, (top - 1) & CHUNK_MASK)
        for index in range(count):
            self.popped[taken + index] = self.slots[top - count + index]
        self._drop(bucket, count)
        return taken + count

    def make_strict(self) -> cython.int:
        """Moves the current bucket's entries to the heap, and advances the ring past it."""
        while self._top():
            slot: cython.int = self._top() - 1
            Heap.push(self, self.slots[slot], self.slot_priorities[slot], INFINITY)
            self._drop(self.current & RING_MASK, 1)
        self.current += 1
        self.is_approximate = False
        return 0

    def _advance_ring(self) -> cython.bint:
        """Advances to the first bucket in use. Returns false if the heap's best comes first."""
        heap_best: float = self.priorities[0] if self.size else INFINITY
        scaled: float = min(heap_best * self.per_priority, LAST_BUCKET)
        heap_bucket: cython.longlong = cython.cast(cython.longlong, scaled)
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

    def _drop(self, bucket: cython.int, count: cython.int) -> None:
        """Removes entries from a bucket's top chunk, and frees the chunk if that empties it."""
        top: cython.int = self.tops[bucket] - count
        if (top - 1) & CHUNK_MASK == 0:
            chunk: cython.int = top - 1
            top = self.slots[chunk]
            self.slots[chunk] = self.free_chunk
            self.free_chunk = chunk
            self.chunks_in_ring -= 1
        self.tops[bucket] = top

    def _new_chunk(self, bucket: cython.int) -> cython.int:
        """Takes a chunk from the pool, and links it above the bucket's present top."""
        chunk: cython.int = self.free_chunk
        if chunk:
            self.free_chunk = self.slots[chunk]
        else:
            chunk = self.slots_used
            if chunk == len(self.slots):
                with cython.gil:
                    self._grow_slots()
            self.slots_used += CHUNK
        self.slots[chunk] = self.tops[bucket]
        self.slot_priorities[chunk] = bucket
        self.chunks_in_ring += 1
        return chunk

    def _grow_slots(self) -> None:
        self.slot_priorities = grown(self.slot_priorities, 0)
        self.slots = grown(self.slots, 0)

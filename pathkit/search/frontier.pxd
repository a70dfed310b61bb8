cdef class Frontier:
    cdef int[::1] records
    cdef int[64] popped
    cdef int[1024] new_records
    cdef double[1024] new_priorities, new_ties
    cdef Py_ssize_t size, capacity
    cdef bint is_approximate

    cdef void clear(self) noexcept nogil
    cdef int push(self, int record, double priority, double tie) except -1 nogil
    cdef int push_new(self, int count) except -1 nogil
    cdef int pop(self, int most) noexcept nogil
    cdef int make_strict(self) except -1 nogil
    cdef _grow(self)

cdef class Stack(Frontier):
    cdef int pop(self, int most) noexcept nogil

cdef class Queue(Frontier):
    cdef int first

    cdef void clear(self) noexcept nogil
    cdef int pop(self, int most) noexcept nogil

cdef class Heap(Frontier):
    cdef double[::1] priorities, ties

    cdef int push(self, int record, double priority, double tie) except -1 nogil
    cdef int pop(self, int most) noexcept nogil
    cdef inline void _sift_up(self, int hole, int record, double priority, double tie) noexcept nogil
    cdef inline bint _precedes(self, double priority, double tie, int entry) noexcept nogil
    cdef inline void _put(self, int entry, int record, double priority, double tie) noexcept nogil
    cdef _grow(self)

cdef class Buckets(Heap):
    cdef int[4096] tops
    cdef int[::1] slots
    cdef double[::1] slot_priorities
    cdef Py_ssize_t slots_used, free_chunk, chunks_in_ring
    cdef long long current
    cdef double per_priority

    cdef void set_bucket_width(self, double width) noexcept nogil
    cdef void clear(self) noexcept nogil
    cdef int push(self, int record, double priority, double tie) except -1 nogil
    cdef int pop(self, int most) noexcept nogil
    cdef int make_strict(self) except -1 nogil
    cdef int push_new(self, int count) except -1 nogil
    cdef inline Py_ssize_t _bucket_for(self, double priority) noexcept nogil
    cdef inline int _put_in(self, Py_ssize_t bucket, int record, double priority, double tie) except -1 nogil
    cdef inline bint _advance_ring(self) noexcept nogil
    cdef inline int _top(self) noexcept nogil
    cdef inline int _take_from(self, int bucket, int taken, int most) noexcept nogil
    cdef inline void _drop(self, int bucket, int count) noexcept nogil
    cdef int _new_chunk(self, int bucket) except -1 nogil
    cdef _grow_slots(self)

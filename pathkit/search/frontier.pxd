cdef class Frontier:
    cdef int[::1] records
    cdef int size, capacity

    cdef void clear(self) noexcept nogil
    cdef int push(self, int record, double priority, double tie) except -1 nogil
    cdef int pop(self) noexcept nogil
    cdef _grow(self)

cdef class Stack(Frontier):
    cdef int pop(self) noexcept nogil

cdef class Queue(Frontier):
    cdef int taken

    cdef void clear(self) noexcept nogil
    cdef int pop(self) noexcept nogil

cdef class Heap(Frontier):
    cdef double[::1] priorities, ties

    cdef int push(self, int record, double priority, double tie) except -1 nogil
    cdef int pop(self) noexcept nogil
    cdef inline void _rise(self, int hole, int record, double priority, double tie) noexcept nogil
    cdef inline bint _precedes(self, double priority, double tie, int entry) noexcept nogil
    cdef inline void _put(self, int entry, int record, double priority, double tie) noexcept nogil
    cdef _grow(self)

cdef class Buckets(Heap):
    cdef int[::1] next_links, link_records
    cdef double[::1] link_priorities
    cdef int link_capacity, links_used, free_link, in_ring
    cdef long long current, furthest
    cdef double per_priority

    cdef void set_bucket_width(self, double width) noexcept nogil
    cdef void clear(self) noexcept nogil
    cdef int push(self, int record, double priority, double tie) except -1 nogil
    cdef int pop(self) noexcept nogil
    cdef inline int _new_link(self) except -1 nogil
    cdef _grow_links(self)

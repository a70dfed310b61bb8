from pathkit.puzzle.position cimport Position
from pathkit.search.frontier cimport Heap
from pathkit.search.runner cimport BestFirstRunner, IdaStarRunner
from pathkit.search.space cimport Space
from pathkit.search.tree cimport Tree
from pathkit.search.ida_space cimport IdaSpace

cdef class PuzzleIdaSpace(IdaSpace):
    cdef Position position
    cdef int came_from

    cdef int restart(self) except -1 nogil
    cdef int list_moves(self, double cost, double estimate) except -1 nogil
    cdef bint move(self, int move, double cost) noexcept nogil
    cdef void undo(self, int move) noexcept nogil
    cdef bint is_goal(self) except -1 nogil

cdef class PuzzleSpace(Space):
    cdef Position position
    cdef unsigned long long[::1] keys
    cdef int[::1] slots, blanks, word_of, shift_of
    cdef double[::1] estimates
    cdef unsigned long long tile_mask
    cdef Py_ssize_t words, slot_mask
    cdef int count, capacity, start

    cdef int expand(self, int record, double cost) except -1 nogil
    cdef double estimate(self, int node) except? -1 nogil
    cdef bint is_goal(self, int node) except -1 nogil
    cdef int _add_board(self, object tiles, int blank, double estimate) except -1
    cdef inline void _load_position(self, int node) noexcept nogil
    cdef inline void _write_candidate(self, int node, int cell) noexcept nogil
    cdef inline void _xor_candidate(self, int cell, unsigned long long bits) noexcept nogil
    cdef inline int _number_candidate(self, int blank, double estimate) noexcept nogil
    cdef inline Py_ssize_t _slot_of(self, int node) noexcept nogil
    cdef inline bint _is_same(self, int node, int other) noexcept nogil
    cdef _grow(self)

cdef class PuzzleAStar(BestFirstRunner):
    cdef PuzzleSpace space

cdef class PuzzleIdaStar(IdaStarRunner):
    pass

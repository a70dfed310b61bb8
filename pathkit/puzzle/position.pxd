cdef class Position:
    cdef object board
    cdef int[::1] tiles, coordinates, neighbors
    cdef int width, height, cells, blank, blank_tile

    cdef void refresh(self) noexcept nogil
    cdef void slide(self, int cell) noexcept nogil
    cdef bint is_solved(self) noexcept nogil
    cdef double estimate(self) except -1 nogil
    cdef double estimate_after(self, int cell, double estimate) except -1 nogil

cdef class Misplaced(Position):
    cdef double estimate(self) except -1 nogil
    cdef double estimate_after(self, int cell, double estimate) except -1 nogil

cdef class Manhattan(Position):
    cdef double[2] change_if_closer

    cdef double estimate(self) except -1 nogil
    cdef double estimate_after(self, int cell, double estimate) except -1 nogil
    cdef inline int _axis_of_slide(self, int cell) noexcept nogil
    cdef inline int _distance(self, int cell, int other) noexcept nogil

cdef class LinearConflict(Manhattan):
    cdef long long[::1] place_bits

    cdef double estimate(self) except -1 nogil
    cdef double estimate_after(self, int cell, double estimate) except -1 nogil
    cdef inline int _removals(self, int axis, int line, int cell, int tile) noexcept nogil

cdef class Patterns(Position):
    cdef const unsigned char[::1] table
    cdef int[32] cell_maps, slots, shifts
    cdef int[6] offsets, indices, values

    cdef void refresh(self) noexcept nogil
    cdef void slide(self, int cell) noexcept nogil
    cdef double estimate(self) except -1 nogil
    cdef double estimate_after(self, int cell, double estimate) except -1 nogil
    cdef inline int _index_after(self, int view, int cell) noexcept nogil
    cdef inline int _sum(self, int view) noexcept nogil

cdef class Callback(Position):
    cdef object function

    cdef double estimate(self) except -1 nogil
    cdef double estimate_after(self, int cell, double estimate) except -1 nogil
    cdef double _ask(self, int cell) except -1

cimport cython

@cython.final
cdef class CostRange:
    cdef double[::1] costs, lows, highs
    cdef int cell_count, leaf_count
    cdef readonly double least, greatest

    cdef void refresh(self, int first_node, int last_node, bint is_even) noexcept nogil
    cdef void _read_leaf(self, int entry, bint is_even) noexcept nogil

cimport cython

@cython.final
cdef class Lattice:
    cdef readonly int width, height, size, origin_x, origin_y
    cdef readonly bint is_square, is_hex, wraps_x, wraps_y, is_plain
    cdef object stagger
    cdef bint is_turned
    cdef int phase
    cdef int[8] du, dv
    cdef int[16] dx, dy

    cpdef int find_node(self, str name, object cell) except -2
    cpdef int node_of(self, str name, object cell) except -1
    cpdef cell_of(self, int node)
    cdef int shift(self, int column, int row) noexcept nogil
    cpdef int u_of(self, int node) noexcept nogil
    cpdef int v_of(self, int node) noexcept nogil
    cdef int column_at(self, int u, int v) noexcept nogil
    cdef int row_at(self, int u, int v) noexcept nogil
    cpdef int node_at(self, int u, int v) noexcept nogil
    cdef int node_in(self, int column, int row) noexcept nogil
    cdef int step(self, int column, int row, int direction) noexcept nogil
    cpdef int neighbor(self, int node, int direction) noexcept nogil
    cpdef int direction_to(self, int node, int other) noexcept nogil
    cdef bint crosses_seam(self, int node, int other, int direction) noexcept nogil
    cpdef steps_between(self, int[::1] next_nodes, int[::1] steps)
    cdef bint is_regular(self, int column, int row) noexcept nogil
    cdef int u_in(self, int column, int row) noexcept nogil
    cdef int v_in(self, int column, int row) noexcept nogil
    cdef inline int _along(self, int u, int v) noexcept nogil
    cdef inline int _across(self, int u, int v) noexcept nogil

cimport cython

ctypedef fused Id:
    unsigned char
    unsigned short
    unsigned int

@cython.final
cdef class Scanner:
    cdef const Py_ssize_t[::1] kinds, counts
    cdef const double[::1] us, vs, heights, half_widths
    cdef double even_shift, odd_shift
    cdef int width, height
    cdef Py_ssize_t figure, point, length
    cdef int[::1] runs, lefts, rights
    cdef unsigned char[::1] toggles

    cdef bint _is_a_box(self) noexcept
    cdef void _scan_box(self)
    cdef void _scan_outline(self, bint is_closed)
    cdef void _scan_side(self, Py_ssize_t a, Py_ssize_t b, bint is_closed)
    cdef double _half_width(self, double height) noexcept
    cdef void _toggle(self, int row, double u) noexcept
    cdef void _scan_inside(self, int first, int stop)
    cdef void _scan_ellipse(self)
    cdef void _add_between(self, int row, double left, double right)
    cdef void _add(self, int row, int start, int stop)
    cdef void _check_crossings(self, Py_ssize_t last)
    cdef double _shift(self, int row) noexcept
    cdef int _column(self, double whole) noexcept
    cdef int _row(self, double whole) noexcept
    cdef int _row_after(self, double v) noexcept
    cdef int _row_until(self, double v) noexcept

cdef double _max_extent(double slope, double half_chord, double least, double most) noexcept
cpdef fill_runs(Id[::1] target, const int[::1] runs, const Py_ssize_t[::1] ids, Py_ssize_t row_step, Py_ssize_t step)

cimport cython

@cython.final
cdef class Axis:
    cdef double[::1] drawn, moved
    cdef double phase, overhang, snap_distance

    cdef double near_line(self, double value, double tolerance) noexcept
    cdef bint move(self, Py_ssize_t first, Py_ssize_t stop, double by) noexcept
    cdef void trim_ellipse(self, Py_ssize_t center) noexcept
    cdef bint collapses(self, Axis other, Py_ssize_t first, Py_ssize_t stop)
    cdef bint _doubles_back(self, Axis other, Py_ssize_t first, Py_ssize_t stop)

@cython.final
cdef class Snapper:
    cdef object outlines, steps
    cdef const Py_ssize_t[::1] kinds, counts
    cdef Axis across, down

    cdef bint _move_onto_grid(self, Py_ssize_t kind, Py_ssize_t first, Py_ssize_t stop)
    cdef void _trim(self, Py_ssize_t kind, Py_ssize_t first, Py_ssize_t stop)

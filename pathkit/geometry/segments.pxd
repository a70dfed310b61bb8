cdef double length(double dx, double dy) noexcept nogil
cdef double share_along(double x, double y, double x0, double y0, double x1, double y1) noexcept nogil
cdef double squared_gap(double x, double y, double x0, double y0, double x1, double y1) noexcept nogil

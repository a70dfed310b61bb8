cdef double length(double dx, double dy) noexcept nogil
cdef double closest_fraction(double x, double y, double x0, double y0, double x1, double y1) noexcept nogil
cdef double squared_distance(double x, double y, double x0, double y0, double x1, double y1) noexcept nogil

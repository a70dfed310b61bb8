from pathkit.grid.table cimport CellTable

cdef list _spread(CellTable table, int[::1] nodes, int steps)

from pathkit.agents.agent_grid cimport AgentGrid
from pathkit.agents.planning.routes cimport Route
from pathkit.agents.state cimport State
from pathkit.geometry.collision cimport DiscMover
from pathkit.geometry cimport segments
from pathkit.geometry.shortcuts cimport ShortcutFinder

cdef class CornerPicker(ShortcutFinder):
    cdef State state
    cdef AgentGrid grid
    cdef DiscMover mover
    cdef Route route
    cdef int slot, count, ending
    cdef int[10] cursors
    cdef double[10] xs, ys, via_costs

    cdef choose_corner(self, int slot)
    cdef bint is_shortcut(self, int first, int last) noexcept nogil
    cdef void _look_ahead(self, int cursor) noexcept
    cdef void _add_candidate(self, int cursor, double x, double y, double cost) noexcept
    cdef void _add_final_spot(self, int node, double x, double y) noexcept
    cdef int _furthest_in_view(self) noexcept
    cdef int _nearest_in_reach(self) noexcept
    cdef void _set_corner(self, int index) noexcept

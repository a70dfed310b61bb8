"""The inside of a `Grid`, and the two functions through which other packages get at it."""

import math
from typing import Any

import cython

from pathkit.buffers import Ints
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.cost_sources import CostSource, FootprintCosts
from pathkit.grid.editor import Editor
from pathkit.grid.lattice import Lattice
from pathkit.grid.movement import Movement
from pathkit.grid.query_filter import NO_FILTER, QueryFilter
from pathkit.grid.table import CellTable
from pathkit.grid.units import Unit


class GridCore:
    """The cell tables of one kind of unit on a map. They follow the editor while the core lives.

    Attributes:
        ground: The table for a single cell, which is what bodies collide with.
        table: The table for the whole unit, which is what routes use. For a unit of one cell
            it is `ground`.
        filter: The filter that is applied to the tables, or None if setting one was interrupted.
    """

    def __init__(
        self, editor: Editor, movement: Movement, unit: Unit, has_obstacles: bool = True
    ) -> None:
        self.editor, self.movement, self.unit = editor, movement, unit
        self.geometry, self.lock = editor.geometry, editor.lock
        self.lattice = Lattice(self.geometry, movement.wrap) if movement.wrap else editor.lattice
        self.filter: QueryFilter | None = NO_FILTER
        with self.lock:
            source: CostSource = unit.cost_source(editor)
            if not has_obstacles:
                source.hide_obstacles()
            self.ground = self.table = CellTable(self.lattice, movement, source)
            if len(unit.offsets) > 1:
                source = FootprintCosts(source, self.ground.costs, self.lattice, unit.offsets)
                self.table = CellTable(self.lattice, movement, source)
            editor.add_follower(self)

    def twin(self, has_obstacles: bool = True) -> GridCore:
        """Another core of the same map and unit, with tables of its own."""
        return GridCore(self.editor, self.movement, self.unit, has_obstacles)

    def refuse_edit_in_callback(self) -> None:
        """Raises if a search of this table is waiting for a user's heuristic to return."""
        if self.table.callbacks:
            raise ArgumentError(
                "a heuristic edited the grid that it was asked about, so the edit was refused"
            )

    def update(
        self, nodes: Ints, version: cython.longlong, always: cython.bint, may_ease: cython.bint
    ) -> None:
        """Calls `CellTable.update` on each table. The unit's is derived from the ground's.

        A `version` of 0 leaves theirs as they are.
        """
        self.ground.update(nodes, version or self.ground.version, always, may_ease)
        if self.table is not self.ground:
            self.table.update(nodes, version or self.table.version, always, may_ease)

    def rebuild(self, version: int) -> None:
        """Works the tables out afresh, whatever state they were left in."""
        self.ground.rebuild(version)
        if self.table is not self.ground:
            self.table.rebuild(version)

    def set_filter(self, new: QueryFilter) -> None:
        """Applies a filter to a twin's tables, at the cells where it differs from the last one.

        A grid's own core never takes a filter: that is why queries do not write to the grid.
        """
        old: QueryFilter = self.filter  # type: ignore[assignment]
        if old is not None and old.matches(new):
            return
        self.filter = None
        source: CostSource = self.ground.source
        source.ignored = new.ignored
        source.added.clear()
        for node in new.blocked:
            source.added.add(node, 0, math.inf)
        if old is None:
            self.rebuild(self.table.version)
        else:
            nodes, covers = old.blocked + new.blocked, self.editor.obstacles
            for key in old.ignored ^ new.ignored:
                if key in covers:
                    nodes += covers[key].nodes
            self.update(memoryview(nodes), 0, False, True)  # No edit, so no new version.
        self.filter = new


def core_of(grid: object) -> GridCore:
    """The core of what a caller gave as a grid. Anything but a `Grid` is an error."""
    core = getattr(grid, "_core", None)
    if not isinstance(core, GridCore):
        raise ArgumentTypeError(
            f"grid must be a pathkit Grid, not {type(grid).__name__}; "
            "use Grid.from_occupancy(array) for an array, or level.grid for a Tiled level"
        )
    return core


def attachment_of(grid: Any, make: Any) -> Any:
    """The object that routing keeps with a grid. The first call makes it, by `make(core)`."""
    attachment = getattr(grid, "_attachment", None)
    if attachment is None:
        with core_of(grid).lock:
            attachment = grid._attachment = grid._attachment or make(grid._core)
    return attachment

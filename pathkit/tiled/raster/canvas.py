"""Runs paint commands, to find which match is topmost on each cell."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit.files import blaming
from pathkit.grid.geometry import Cell
from pathkit.tiled import limits
from pathkit.tiled.model.map_geometry import MapGeometry
from pathkit.tiled.model.outlines import Indices
from pathkit.tiled.model.tiled_file import in_layer
from pathkit.tiled.raster import rasterize
from pathkit.tiled.raster.paint_commands import PaintCommand, PaintShapes, PaintTiles
from pathkit.tiled.raster.snapping import snapped
from pathkit.tiled.raster.thin_walls import Edge, edges_along


def tiles_under(walls: Sequence[PaintCommand], geometry: MapGeometry) -> NDArray[np.bool_]:
    """A mask, indexed [y, x], of the tiles that some commands of the kind "blocked" cover."""
    canvas = Canvas(geometry, 1, max((int(each.ids.max(initial=0)) for each in walls), default=0))
    canvas.paint(walls)
    return canvas.ids["blocked"].astype(np.bool_)


class Canvas:
    """One ID buffer over the cells for each kind of effect. Later commands paint over earlier."""

    def __init__(self, geometry: MapGeometry, subdivide: int, largest_id: int) -> None:
        self._tiles, self._cells = geometry.tiles, geometry.subdivided(subdivide)
        self._subdivide = subdivide
        self.shape = self._cells.height, self._cells.width
        dtype = np.min_scalar_type(largest_id)
        self.ids: dict[str, NDArray[Any]] = defaultdict(lambda: np.zeros(self.shape, dtype))
        """For each kind of effect, the topmost match id on each cell, or 0."""
        self.thin_walls: set[Edge] = set()
        """The edges between cells along which the polylines of walls run."""

    def paint(self, commands: Sequence[PaintCommand]) -> None:
        for command in commands:
            with blaming(in_layer(command.layer)):
                self._paint(command)

    def _paint(self, command: PaintCommand) -> None:
        cells_nest_in_tiles = self._subdivide == 1 or not self._tiles.layout.is_staggered
        if isinstance(command, PaintShapes):
            self._paint_shapes(command)
        elif command.fills_its_tiles and cells_nest_in_tiles:
            ids = command.ids
            if self._subdivide > 1:
                ids = ids.repeat(self._subdivide, axis=1).repeat(self._subdivide, axis=0)
            # This overwrites the target where ids != 0, several times faster than a masked copy.
            target = self.ids[command.kind]
            target *= ids == 0
            np.add(target, ids, out=target, casting="unsafe")
        else:
            self._paint_footprints(command)

    def _paint_shapes(self, command: PaintShapes) -> None:
        outlines = snapped(command.outlines, self._cells, self._tiles)
        rasterize.paint(self.ids[command.kind], outlines, command.ids, self._cells)
        if command.kind == "blocked":
            edges = edges_along(outlines, self._cells, rasterize.window_of(self._cells))
            self.thin_walls.update(edge for _, edge in edges)

    def _paint_footprints(self, command: PaintTiles) -> None:
        """Paints tiles that do not simply fill their own cells, such as collision shapes.

        Each distinct footprint is rasterized once, and then stamped wherever its tile is used.
        Where stamps overlap, the greater id wins, except between odd and even staggered rows.
        """
        ys, xs = np.nonzero(command.ids)
        ids = command.ids[ys, xs]
        choices = np.zeros_like(xs) if command.choices is None else command.choices
        order = np.argsort(ids, kind="stable")
        projection, (left, top) = self._tiles.projection, self._tiles.origin
        # Odd and even rows of a staggered map cover different cells, so each has its own stamps.
        parities = projection.turned(xs, ys)[1] & self._tiles.layout.is_staggered
        for parity in range(1 + self._tiles.layout.is_staggered):
            chosen = order[parities[order] == parity]
            x, y = projection.turned(0, parity)
            steps = (xs[chosen] - x) * self._subdivide, (ys[chosen] - y) * self._subdivide
            self._stamp(command, (left + x, top + y), choices[chosen], steps, ids[chosen])

    def _stamp(
        self,
        command: PaintTiles,
        reference_tile: Cell,
        choices: Indices,
        steps: tuple[Indices, Indices],
        ids: NDArray[Any],
    ) -> None:
        """Rasterizes the footprints at one tile, and copies the cells to the tiles that use them.

        Args:
            command: Holds the footprints.
            reference_tile: The tile at which they are rasterized.
            choices: The footprint of each tile to paint.
            steps: The x and y offsets, in cells, from the reference tile to each tile to paint.
            ids: The match id of each tile to paint.
        """
        outlines = snapped(command.outlines_at(self._tiles.center(reference_tile)), self._cells)
        footprint_of = np.arange(len(command.footprints)).repeat(list(map(len, command.footprints)))
        left, top, right, bottom = rasterize.window_of(self._cells)
        height, width = self.shape
        window = left - width, top - height, right + self._subdivide, bottom + self._subdivide
        stamped = 0
        for owners, stamp_xs, stamp_ys in rasterize.cover(outlines, self._cells.projection, window):
            sizes = np.bincount(footprint_of[owners], minlength=len(command.footprints))
            stamped += int(sizes[choices].sum())
            limits.check_amount("the cells that its tiles cover", stamped, limits.MAX_STAMPED_CELLS)
            starts = sizes.cumsum() - sizes
            for tiles, entries in rasterize.batched_ranges(starts[choices], sizes[choices]):
                xs = stamp_xs[entries] + steps[0][tiles] - left
                ys = stamp_ys[entries] + steps[1][tiles] - top
                fits = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
                self.ids[command.kind][ys[fits], xs[fits]] = ids[tiles[fits]]
        for owner, ((ax, ay), (bx, by)) in edges_along(outlines, self._cells, window):
            uses = choices == footprint_of[owner]
            moves = zip(steps[0][uses].tolist(), steps[1][uses].tolist(), strict=True)
            self.thin_walls.update(((ax + x, ay + y), (bx + x, by + y)) for x, y in moves)

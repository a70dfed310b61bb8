"""Paints strokes onto cells, bottom layer first."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit.files import blaming
from pathkit.grid.geometry import Cell
from pathkit.tiled import limits
from pathkit.tiled.model.map_geometry import Stage
from pathkit.tiled.model.outlines import Indices
from pathkit.tiled.model.tiled_file import in_layer
from pathkit.tiled.raster import rasterize
from pathkit.tiled.raster.paint_commands import ShapeStroke, Stroke, TileStroke
from pathkit.tiled.raster.snapping import snapped
from pathkit.tiled.raster.thin_walls import Edge, edges_along


def tiles_under(walls: Sequence[Stroke], stage: Stage) -> NDArray[np.bool_]:
    """The tiles that some strokes of walls reach, by [y, x]."""
    canvas = Canvas(stage, 1, max((int(each.inks.max(initial=0)) for each in walls), default=0))
    canvas.paint(walls)
    reached: NDArray[np.bool_] = canvas.inks["blocked"] != 0
    return reached


class Canvas:
    def __init__(self, stage: Stage, parts: int, ink_count: int) -> None:
        self._tiles, self._cells, self._parts = stage.tiles, stage.subdivided(parts), parts
        self.shape = self._cells.height, self._cells.width
        self.inks: defaultdict[str, NDArray[Any]] = defaultdict(
            lambda: np.zeros(self.shape, np.min_scalar_type(ink_count))
        )
        """For each kind of effect, the topmost ink on each cell."""
        self.thin_walls: set[Edge] = set()

    def paint(self, strokes: Sequence[Stroke]) -> None:
        for stroke in strokes:
            with blaming(in_layer(stroke.layer)):
                self._paint(stroke)

    def _paint(self, stroke: Stroke) -> None:
        if isinstance(stroke, ShapeStroke):
            self._paint_shapes(stroke)
        elif stroke.fills_its_tiles and (self._parts == 1 or not self._tiles.layout.is_staggered):
            inks = stroke.inks
            if self._parts > 1:
                inks = inks.repeat(self._parts, axis=1).repeat(self._parts, axis=0)
            # Arithmetic is several times quicker than a masked copy of scattered tiles.
            target = self.inks[stroke.kind]
            target *= inks == 0
            np.add(target, inks, out=target, casting="unsafe")
        else:
            self._paint_footprints(stroke)

    def _paint_shapes(self, stroke: ShapeStroke) -> None:
        outlines = snapped(stroke.outlines, self._cells, self._tiles)
        rasterize.paint(self.inks[stroke.kind], outlines, stroke.inks, self._cells)
        if stroke.kind == "blocked":
            edges = edges_along(outlines, self._cells, rasterize.window_of(self._cells))
            self.thin_walls.update(edge for _, edge in edges)

    def _paint_footprints(self, stroke: TileStroke) -> None:
        """Works out each footprint's cells once, and stamps them wherever its tile lies."""
        ys, xs = np.nonzero(stroke.inks)
        inks = stroke.inks[ys, xs]
        choices = np.zeros_like(xs) if stroke.choices is None else stroke.choices
        order = np.argsort(inks, kind="stable")
        projection, (left, top) = self._tiles.projection, self._tiles.origin
        # Shifted rows meet the cells in another way, so they need stamps of their own.
        parities = projection.turned(xs, ys)[1] & self._tiles.layout.is_staggered
        for parity in range(1 + self._tiles.layout.is_staggered):
            chosen = order[parities[order] == parity]
            x, y = projection.turned(0, parity)
            steps = (xs[chosen] - x) * self._parts, (ys[chosen] - y) * self._parts
            self._stamp(stroke, (left + x, top + y), choices[chosen], steps, inks[chosen])

    def _stamp(
        self,
        stroke: TileStroke,
        model_tile: Cell,
        choices: Indices,
        steps: tuple[Indices, Indices],
        inks: NDArray[Any],
    ) -> None:
        """`steps` are the cells from the model tile to each tile that is stamped."""
        outlines = snapped(stroke.outlines_at(self._tiles.center(model_tile)), self._cells)
        footprint_of = np.arange(len(stroke.footprints)).repeat(list(map(len, stroke.footprints)))
        left, top, right, bottom = rasterize.window_of(self._cells)
        height, width = self.shape
        window = left - width, top - height, right + self._parts, bottom + self._parts
        stamped = 0
        for owners, stamp_xs, stamp_ys in rasterize.cover(outlines, self._cells.projection, window):
            sizes = np.bincount(footprint_of[owners], minlength=len(stroke.footprints))
            stamped += int(sizes[choices].sum())
            limits.check_amount("the cells that its tiles cover", stamped, limits.MAX_STAMPED_CELLS)
            for tiles, entries in rasterize.ranges(
                (sizes.cumsum() - sizes)[choices], sizes[choices]
            ):
                xs = stamp_xs[entries] + steps[0][tiles] - left
                ys = stamp_ys[entries] + steps[1][tiles] - top
                fits = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
                self.inks[stroke.kind][ys[fits], xs[fits]] = inks[tiles[fits]]
        for owner, ((ax, ay), (bx, by)) in edges_along(outlines, self._cells, window):
            uses = choices == footprint_of[owner]
            moves = zip(steps[0][uses].tolist(), steps[1][uses].tolist(), strict=True)
            self.thin_walls.update(((ax + x, ay + y), (bx + x, by + y)) for x, y in moves)

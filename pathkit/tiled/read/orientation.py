"""Reads a map's orientation and tile size."""

from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element

from pathkit.grid.geometry import Cell, Geometry, Point
from pathkit.grid.layout import Layout
from pathkit.tiled.model.affine import IDENTITY, isometric_projection
from pathkit.tiled.model.map_geometry import MapGeometry
from pathkit.tiled.read.elements import number, whole


def read_geometry(root: Element, origin: Cell, width: int, height: int) -> MapGeometry:
    """The geometry of a <map> that spans `width` x `height` tiles from the tile `origin`."""
    orientation: Any = root.get("orientation", "orthogonal")
    declared = across, down = number(root, "tilewidth"), number(root, "tileheight")
    tile_size = Geometry.checked(1, 1, tile_size=declared).tile_size
    layout, to_pixels = Layout(orientation), IDENTITY
    if orientation == "isometric":
        # Tiled places the top corner by the declared height, even on an infinite map.
        to_pixels = isometric_projection(across, down, whole(root, "height") * across // 2)
        layout = Layout(orientation, offset=to_pixels[4:])
    elif orientation == "oblique":
        skew = number(root, "skewx", 0), number(root, "skewy", 0)
        layout = Layout(orientation, skew=skew)
        to_pixels = 1.0, skew[1] / across, skew[0] / down, 1.0, 0.0, 0.0
    elif layout.is_staggered:
        layout, tile_size = _staggered(root, layout, declared)
    tiles = Geometry.checked(width, height, origin, tile_size, layout)
    return MapGeometry(tiles, tiles, declared, to_pixels)


def _staggered(root: Element, layout: Layout, declared: Point) -> tuple[Layout, Point]:
    """The layout and tile size of a staggered or hexagonal map.

    Tiled keeps these tiles on whole pixels. So a size is reduced by one pixel if it is odd after
    the flat side of a hexagon is subtracted.
    """
    axis: Any = root.get("staggeraxis") or "y"
    index: Any = root.get("staggerindex") or "odd"
    side = number(root, "hexsidelength", 0) if layout.orientation == "hexagonal" else None
    sides = (side or 0, 0) if axis == "x" else (0, side or 0)
    across, down = (size - (size - flat) % 2 for size, flat in zip(declared, sides, strict=True))
    return replace(layout, stagger_axis=axis, stagger_index=index, hex_side=side), (across, down)

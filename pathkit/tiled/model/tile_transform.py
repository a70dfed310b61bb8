"""Where Tiled draws a tile's image. Drawing and collision shapes both go by this."""

from typing import NamedTuple

from pathkit.grid.geometry import Point
from pathkit.tiled.model.affine import Affine, compose, rigid_motion, transform_point
from pathkit.tiled.model.figures import Box

FLIPPED_X, FLIPPED_Y, FLIPPED_DIAGONALLY, ROTATED_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28


class TileTransform(NamedTuple):
    """An image of `size` is scaled, then turned clockwise, about its middle."""

    size: Point
    scale: Point
    """Negative where it is flipped."""
    degrees: float
    center: Point

    @classmethod
    def in_box(
        cls, box: Box, size: Point, gid: int, offset: Point, keeps_aspect: bool, is_hex: bool
    ) -> TileTransform:
        left, top, width, height = box
        scale_x, scale_y = width / (size[0] or 1), height / (size[1] or 1)
        if keeps_aspect:
            scale_x = scale_y = min(scale_x, scale_y)
        x, y = left + width / 2 + offset[0] * scale_x, top + height / 2 + offset[1] * scale_y
        flips = bool(gid & FLIPPED_X), bool(gid & FLIPPED_Y)
        degrees = 0
        if is_hex:
            degrees = 60 * bool(gid & FLIPPED_DIAGONALLY) + 120 * bool(gid & ROTATED_120)
        elif gid & FLIPPED_DIAGONALLY:
            degrees, flips = 90, (flips[1], not flips[0])
            # On its side, the image keeps the box's bottom left corner.
            x, y = x + (height - width) / 2, y + (height - width) / 2
        scale = -scale_x if flips[0] else scale_x, -scale_y if flips[1] else scale_y
        return cls(size, scale, degrees, (x, y))

    def placed(self, degrees: float, position: Point) -> TileTransform:
        """Turned about (0, 0), which then moves to `position`."""
        center = transform_point(rigid_motion(degrees, *position), *self.center)
        return TileTransform(self.size, self.scale, self.degrees + degrees, center)

    def affine(self) -> Affine:
        """From the pixels of the image."""
        (scale_x, scale_y), (width, height) = self.scale, self.size
        scaling = scale_x, 0.0, 0.0, scale_y, -scale_x * width / 2, -scale_y * height / 2
        return compose(scaling, rigid_motion(self.degrees, *self.center))

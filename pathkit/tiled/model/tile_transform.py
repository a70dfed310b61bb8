"""Where Tiled draws a tile's image. Drawing and collision shapes both go by this."""

from typing import NamedTuple

from pathkit.grid.geometry import Point
from pathkit.tiled.model.affine import Affine, applied, then, turning
from pathkit.tiled.model.figures import Box

FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY, TURNED_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28


class Pose(NamedTuple):
    """An image of `size` is scaled, then turned clockwise, about its middle."""

    size: Point
    scale: Point
    """Negative where it is flipped."""
    degrees: float
    center: Point

    @classmethod
    def in_box(
        cls, box: Box, size: Point, gid: int, offset: Point, keeps_aspect: bool, is_hex: bool
    ) -> Pose:
        left, top, width, height = box
        across, down = width / (size[0] or 1), height / (size[1] or 1)
        if keeps_aspect:
            across = down = min(across, down)
        x, y = left + width / 2 + offset[0] * across, top + height / 2 + offset[1] * down
        flips = bool(gid & FLIPPED_ACROSS), bool(gid & FLIPPED_DOWN)
        degrees = 0
        if is_hex:
            degrees = 60 * bool(gid & FLIPPED_DIAGONALLY) + 120 * bool(gid & TURNED_120)
        elif gid & FLIPPED_DIAGONALLY:
            degrees, flips = 90, (flips[1], not flips[0])
            # On its side, the image keeps the box's bottom left corner.
            x, y = x + (height - width) / 2, y + (height - width) / 2
        scale = -across if flips[0] else across, -down if flips[1] else down
        return cls(size, scale, degrees, (x, y))

    def carried(self, degrees: float, position: Point) -> Pose:
        """Turned about (0, 0), which then moves to `position`."""
        center = applied(turning(degrees, *position), *self.center)
        return Pose(self.size, self.scale, self.degrees + degrees, center)

    def transform(self) -> Affine:
        """From the pixels of the image."""
        (across, down), (width, height) = self.scale, self.size
        scaling = across, 0.0, 0.0, down, -across * width / 2, -down * height / 2
        return then(scaling, turning(self.degrees, *self.center))

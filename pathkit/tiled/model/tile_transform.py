"""How Tiled scales, flips and rotates a tile's image. Drawing and collision shapes share this."""

from typing import NamedTuple

from pathkit.grid.geometry import Point
from pathkit.tiled.model.affine import Affine, compose, rigid_motion, transform_point
from pathkit.tiled.model.figures import Box

FLIPPED_X, FLIPPED_Y, FLIPPED_DIAGONALLY, ROTATED_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
"""The flags in the top four bits of a gid. On a hexagonal map, the third rotates by 60°."""


class TileTransform(NamedTuple):
    """An image of `size` pixels is scaled, rotated clockwise, and centred on `center`."""

    size: Point
    scale: Point
    """Negative along an axis on which the image is flipped."""
    degrees: float
    center: Point

    @classmethod
    def in_box(
        cls, box: Box, size: Point, gid: int, offset: Point, keeps_aspect: bool, is_hex: bool
    ) -> TileTransform:
        """Fits an image of `size` into `box`, flipped and rotated as the flags of `gid` say.

        `offset` is the tileset's drawing offset, which scales with the image.
        """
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
            # Tiled keeps the rotated image's bottom left corner at that of the box.
            x, y = x + (height - width) / 2, y + (height - width) / 2
        scale = -scale_x if flips[0] else scale_x, -scale_y if flips[1] else scale_y
        return cls(size, scale, degrees, (x, y))

    def placed(self, degrees: float, position: Point) -> TileTransform:
        """This transform, followed by a rotation about (0, 0) and a translation to `position`."""
        center = transform_point(rigid_motion(degrees, *position), *self.center)
        return TileTransform(self.size, self.scale, self.degrees + degrees, center)

    def affine(self) -> Affine:
        """The same transform as a matrix, from pixels measured from the image's top left."""
        (scale_x, scale_y), (width, height) = self.scale, self.size
        scaling = scale_x, 0.0, 0.0, scale_y, -scale_x * width / 2, -scale_y * height / 2
        return compose(scaling, rigid_motion(self.degrees, *self.center))

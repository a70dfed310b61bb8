"""Loads a map's images with pygame. Only drawing and `level.tmx` need this module."""

import base64
import io
from pathlib import Path
from xml.etree.ElementTree import Element

import pygame

from pathkit.errors import MapError
from pathkit.files import read_bytes, reading
from pathkit.tiled import limits
from pathkit.tiled.model.items import GID_BITS, Tile
from pathkit.tiled.model.tile_transform import TileTransform
from pathkit.tiled.model.tiled_file import Layer, TiledFile
from pathkit.tiled.read.elements import child, referenced_path, whole


class Images:
    """Loads and caches a map's images. Each has an alpha channel, and none needs a window."""

    def __init__(self, source: TiledFile) -> None:
        self._source = source
        self._loaded: dict[Element, pygame.Surface] = {}

    def of_layer(self, layer: Layer) -> pygame.Surface | None:
        """The image of an image layer, if it has one."""
        return self._load(layer.element, self._source.path.parent)

    def of_tile(self, tile: Tile) -> pygame.Surface | None:
        """A tile's own image, or its part of the tileset's sheet.

        None if there is no image, or if the tile lies outside it, as after a sheet has been
        cropped.
        """
        tileset = tile.tileset
        image = self._load(tile.element, tileset.folder)
        if image is not None:
            x, y = whole(tile.element, "x", 0), whole(tile.element, "y", 0)
            width = whole(tile.element, "width", 0) or image.get_width()
            return _part(image, x, y, width, whole(tile.element, "height", 0) or image.get_height())
        sheet = self._load(tileset.element, tileset.folder)
        width, height = map(int, tileset.tile_size)
        if sheet is None or not (width and height):
            return None
        margin, spacing = whole(tileset.element, "margin", 0), whole(tileset.element, "spacing", 0)
        columns = max((sheet.get_width() - margin + spacing) // (width + spacing), 1)
        row, column = divmod(tile.id, columns)
        x, y = margin + column * (width + spacing), margin + row * (height + spacing)
        return _part(sheet, x, y, width, height)

    def of_first_frame(self, gid: int) -> pygame.Surface | None:
        """The image of a tile, or of the first frame of its animation."""
        tile = self._source.tilesets.tile(gid)
        frame = tile.element.find("animation/frame")
        if frame is not None:
            tile = self._source.tilesets.tile((gid & GID_BITS) - tile.id + whole(frame, "tileid"))
        return self.of_tile(tile)

    def _load(self, owner: Element, folder: Path) -> pygame.Surface | None:
        """The image of `owner`'s <image>, which is embedded or is a file relative to `folder`."""
        element = child(owner, "image")
        name = element.get("source")
        if not name and element.find("data") is None:
            return None
        if element not in self._loaded:
            path = referenced_path(folder, name) if name else self._source.path
            with reading(path):
                self._loaded[element] = _decoded(element, read_bytes(path) if name else None)
        return self._loaded[element]


def _decoded(element: Element, content: bytes | None) -> pygame.Surface:
    """Decodes a file's `content`, or else the embedded data, and applies the colour key."""
    try:
        if content is None:
            content = base64.b64decode(child(element, "data").text or "")
        loaded = pygame.image.load(io.BytesIO(content), element.get("source", ""))
        # `convert_alpha` needs a window, so the conversion to RGBA goes through bytes.
        pixels = pygame.image.tobytes(loaded, "RGBA")
        image = pygame.Surface(loaded.get_size(), pygame.SRCALPHA)
        image.blit(pygame.image.frombuffer(pixels, loaded.get_size(), "RGBA"), (0, 0))
        if key := element.get("trans"):
            color = tuple(pygame.Color("#" + key.lstrip("#")))[:3]
            is_transparent = (pygame.surfarray.pixels3d(image) == color).all(2)
            pygame.surfarray.pixels_alpha(image)[is_transparent] = 0
    except (pygame.error, ValueError) as error:
        raise MapError(f"the image cannot be read: {error}") from None
    return image


def _part(image: pygame.Surface, x: int, y: int, width: int, height: int) -> pygame.Surface | None:
    fits = x + width <= image.get_width() and y + height <= image.get_height()
    return image.subsurface(x, y, width, height) if fits else None


def transform_image(image: pygame.Surface, transform: TileTransform) -> pygame.Surface:
    """Scales, flips and rotates an image. The caller centres it on `transform.center`."""
    width, height = (round(abs(transform.scale[axis] * transform.size[axis])) for axis in (0, 1))
    span = (width + height) ** 2 // 2 if transform.degrees % 90 else max(width, 1) * max(height, 1)
    limits.check_amount("the pixels of a stretched tile", span, limits.MAX_PICTURE_PIXELS)
    if (width, height) != image.get_size():
        image = pygame.transform.scale(image, (width, height))
    if min(transform.scale) < 0:
        image = pygame.transform.flip(image, transform.scale[0] < 0, transform.scale[1] < 0)
    if transform.degrees % 360 and width and height:
        image = pygame.transform.rotate(image, -transform.degrees % 360)
    return image

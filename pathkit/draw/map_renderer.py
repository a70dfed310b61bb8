"""Renders any rectangle of a Tiled map as the editor would, with a painter for each layer."""

import math
from typing import Protocol

import numpy as np
import pygame
from numpy.typing import NDArray

from pathkit.files import blaming
from pathkit.tiled.model.items import GID_BITS, Gids
from pathkit.tiled.model.tiled_file import WHITE, Layer, TiledFile, Tint, in_layer
from pathkit.tiled.read.elements import flag, opacity_of
from pathkit.tiled.read.images import Images, transform_image


class Painter(Protocol):
    """Paints one layer. `paint` draws the map's rectangle `area` on a surface of that size."""

    extent: NDArray[np.float64]
    """[[left, top], [right, bottom]] of all that it may paint, in the map's pixels."""

    def paint(self, chunk: pygame.Surface, area: pygame.Rect) -> None: ...


class MapRenderer:
    """Paints a map's visible layers. `extent` is ([left, top], [right, bottom]) of them all."""

    def __init__(self, source: TiledFile) -> None:
        images = Images(source)
        self._painters: list[Painter] = []
        for layer in source.layers:
            if layer.style.is_visible and layer.style.tint[3]:
                with blaming(f"{source.path}: {in_layer(layer)}"):
                    self._add(layer, source, images)
        extents = np.array([each.extent for each in self._painters] or [np.zeros((2, 2))])
        self.extent = extents[:, 0].min(axis=0).tolist(), extents[:, 1].max(axis=0).tolist()

    def _add(self, layer: Layer, source: TiledFile, images: Images) -> None:
        if layer.read_gids is not None:
            self._painters.append(TilePainter(layer, layer.read_gids(), source, images))
        elif layer.kind == "image" and (image := images.of_layer(layer)) is not None:
            self._painters.append(ImagePainter(layer, image))
        elif any(each.tile for each in layer.objects):
            self._painters.append(ObjectPainter(layer, images))

    def painted(self, area: pygame.Rect) -> pygame.Surface:
        """A new surface that shows a rectangle of the map's pixels."""
        chunk = pygame.Surface(area.size, pygame.SRCALPHA)
        for painter in self._painters:
            painter.paint(chunk, area)
        return chunk


class TilePainter:
    """Paints a tile layer in the map's render order, with one sprite for each distinct tile."""

    def __init__(self, layer: Layer, gids: Gids, source: TiledFile, images: Images) -> None:
        self._tiles = tiles = source.geometry.tiles
        self._gids = gids
        self._distinct = np.unique(gids)
        self._sprites = [pygame.Surface((0, 0))] * len(self._distinct)
        # Each sprite's top left and bottom right corners, relative to the centre of its tile.
        self._boxes = np.zeros((len(self._distinct), 2, 2))
        for index, gid in enumerate(self._distinct.tolist()):
            if gid & GID_BITS and (image := images.of_first_frame(gid)) is not None:
                placed = source.tilesets.tile(gid).layer_transform(
                    gid, source.geometry, image.get_size()
                )
                self._sprites[index] = sprite = _tinted(
                    transform_image(image, placed), layer.style.tint
                )
                self._boxes[index] = _box(sprite, placed.center) + layer.style.offset
        self._reach = np.array([self._boxes[:, 0].min(axis=0), self._boxes[:, 1].max(axis=0)])
        x, y, width, height = tiles.bounds()
        self.extent = np.array([(x, y), (x + width, y + height)]) + self._reach
        self._order = source.root.get("renderorder", "right-down")

    def paint(self, chunk: pygame.Surface, area: pygame.Rect) -> None:
        corner, size = area.topleft - self._reach[1], area.size + self._reach[1] - self._reach[0]
        rows, columns = self._tiles.overlap(*corner.tolist(), *size.tolist())
        gids = self._gids[rows, columns]
        ys, xs = np.nonzero(gids)
        which = np.searchsorted(self._distinct, gids[ys, xs])
        left, top = self._tiles.origin
        centers = self._tiles.projection.center(xs + left + columns.start, ys + top + rows.start)
        if self._tiles.layout.orientation in ("orthogonal", "oblique"):
            keys = -xs if "left" in self._order else xs, -ys if "up" in self._order else ys
        else:
            keys = centers
        order = np.lexsort(keys)
        boxes = self._boxes[which] + np.column_stack(centers)[:, None]
        _blit(chunk, area, self._sprites, which[order], boxes[order])


class ObjectPainter:
    """Paints an object layer's tile objects. Shapes and text are not drawn."""

    def __init__(self, layer: Layer, images: Images) -> None:
        objects = [each for each in layer.objects if flag(each.element, "visible", True)]
        if layer.element.get("draworder") != "index":
            objects.sort(key=lambda each: float(each.element.get("y", 0)))
        self._sprites: list[pygame.Surface] = []
        boxes = []
        made: dict[object, pygame.Surface] = {}
        for each in objects:
            if each.tile is not None and (image := images.of_first_frame(each.gid)) is not None:
                placed = each.tile_transform(each.tile, image.get_size())
                tint = *layer.style.tint[:3], layer.style.tint[3] * opacity_of(each.element)
                key = each.gid, placed.scale, placed.degrees, tint
                if key not in made:
                    made[key] = _tinted(transform_image(image, placed), tint)
                self._sprites.append(made[key])
                boxes.append(_box(made[key], placed.center))
        self._boxes = np.array(boxes).reshape(-1, 2, 2)
        least, most = self._boxes[:, 0], self._boxes[:, 1]
        self.extent = np.array([least.min(axis=0, initial=0), most.max(axis=0, initial=0)])

    def paint(self, chunk: pygame.Surface, area: pygame.Rect) -> None:
        _blit(chunk, area, self._sprites, np.arange(len(self._sprites)), self._boxes)


class ImagePainter:
    """Paints an image layer, which may repeat along either axis."""

    def __init__(self, layer: Layer, image: pygame.Surface) -> None:
        self._image = _tinted(image, layer.style.tint)
        self._corner = [math.floor(value + 0.5) for value in layer.style.offset]
        self._repeats = [flag(layer.element, f"repeat{axis}", False) for axis in "xy"]
        box = np.array([(0, 0), image.get_size()], float) + self._corner
        self.extent = np.where(self._repeats, [[-math.inf], [math.inf]], box)

    def paint(self, chunk: pygame.Surface, area: pygame.Rect) -> None:
        places = []
        for axis, side in enumerate(self._image.get_size()):
            start = self._corner[axis] - area[axis]
            if self._repeats[axis]:
                places.append(range(start % side - side, area.size[axis], side))
            else:
                places.append(range(start, start + (-side < start < area.size[axis])))
        chunk.blits([(self._image, (x, y)) for x in places[0] for y in places[1]], False)


def _box(sprite: pygame.Surface, center: tuple[float, float]) -> NDArray[np.float64]:
    """The top left and bottom right corners of a sprite that is centred on a point."""
    box: NDArray[np.float64] = np.outer((-0.5, 0.5), sprite.get_size()) + center
    return box


def _tinted(image: pygame.Surface, tint: Tint) -> pygame.Surface:
    if tint != WHITE:
        image = image.copy()
        image.fill([round(255 * part) for part in tint], special_flags=pygame.BLEND_RGBA_MULT)
    return image


def _blit(
    chunk: pygame.Surface,
    area: pygame.Rect,
    sprites: list[pygame.Surface],
    which: NDArray[np.intp],
    boxes: NDArray[np.float64],
) -> None:
    """Draws `sprites[which[i]]` in `boxes[i]`, for each box that overlaps `area`."""
    in_view = ((boxes[:, 1] > area.topleft) & (boxes[:, 0] < area.bottomright)).all(axis=1)
    corners = (np.floor(boxes[in_view, 0] + 0.5) - area.topleft).astype(int).tolist()
    chosen = map(sprites.__getitem__, which[in_view].tolist())
    chunk.blits(list(zip(chosen, corners, strict=True)), False)

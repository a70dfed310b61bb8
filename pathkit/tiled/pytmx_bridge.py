"""Maps coming from pytmx and going to it. It imports pygame, so it is imported on first use."""

import sys
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from pathkit.errors import MapError
from pathkit.files import reading
from pathkit.tiled.model import GID_BITS, Gids, TiledFile
from pathkit.tiled.tmx import read_tmx


def is_pytmx_map(source: object) -> bool:
    return "pytmx" in sys.modules and isinstance(source, sys.modules["pytmx"].TiledMap)


def tile_layers(tmx: Any) -> list[Any]:
    import pytmx

    return [layer for layer in tmx.layers if isinstance(layer, pytmx.TiledTileLayer)]


def read_pytmx_map(tmx: Any) -> TiledFile:
    """The map's file, with the tiles that the map holds now.

    pytmx forgets groups, templates and the shapes of objects, which only the file can tell.
    """
    if not tmx.filename:
        raise MapError("this TiledMap has no filename, and pytmx drops what marks some walls")
    source = read_tmx(Path(tmx.filename))
    ours = [layer for layer in source.layers if layer.kind == "tiles"]
    theirs = tile_layers(tmx)
    if [layer.name for layer in ours] != [layer.name or "" for layer in theirs]:
        raise MapError(f"{source.path}: the TiledMap's tile layers are no longer those of its file")
    shape = source.geometry.height, source.geometry.width
    for layer, live in zip(ours, theirs, strict=True):
        layer.read_gids = partial(_tiled_gids, tmx, live, shape)
    return source


def _tiled_gids(tmx: Any, layer: Any, shape: tuple[int, int]) -> Gids:
    """Undoes pytmx's renumbering of the tiles."""
    originals = {0: 0, **tmx.tiledgidmap}
    try:
        gids = [originals[gid] for row in layer.data for gid in row]
        return np.array(gids, np.uint32).reshape(shape) & np.uint32(GID_BITS)
    except KeyError as error:
        raise MapError(f"it holds the gid {error}, which the TiledMap does not know") from None
    except ValueError:
        raise MapError(f"its data is not {shape[1]} x {shape[0]} tiles") from None


def open_with_pytmx(path: Path) -> Any:
    import pytmx

    options = {"image_loader": _image_loader} if find_spec("pygame") else {}
    was_allowed = pytmx.TiledElement.allow_duplicate_names
    with reading(path):
        try:
            return pytmx.TiledMap(str(path), allow_duplicate_names=True, **options)
        except Exception as error:  # pytmx raises bare Exceptions, among others.
            raise MapError(f"pytmx cannot open it: {error!r}") from error
        finally:  # pytmx keeps this option on a class that all maps share.
            pytmx.TiledElement.allow_duplicate_names = was_allowed


def _image_loader(filename: str, colorkey: str | None, **options: Any) -> Callable[..., Any]:
    """pytmx's own loader needs a window. Without one, images stay in their file's format."""
    import pygame
    from pytmx.util_pygame import handle_transformation, pygame_image_loader

    if pygame.display.get_surface() is not None:
        loader: Callable[..., Any] = pygame_image_loader(filename, colorkey, **options)
        return loader
    image = pygame.image.load(filename)
    if colorkey:
        image.set_colorkey("#" + colorkey.lstrip("#"))

    def load(rect: Any = None, flags: Any = None) -> Any:
        tile = image.subsurface(rect) if rect else image
        return handle_transformation(tile, flags) if flags else tile

    return load

"""Applies the rules to every layer, and notes what is to be painted. No cell size is needed yet."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pathkit.errors import MapError
from pathkit.tiled import tile_loops
from pathkit.tiled.defaults import names_a_wall
from pathkit.tiled.figures import POLYGON, Figure, moving
from pathkit.tiled.layers import Layer
from pathkit.tiled.model import GID_BITS, Gids, MapItem, MapObject
from pathkit.tiled.objects import Objects, Picks, picked
from pathkit.tiled.outlines import Indices, Outlines
from pathkit.tiled.report import Match, Report
from pathkit.tiled.selection import Effect, LayerJudge, Selection
from pathkit.tiled.stage import Stage
from pathkit.tiled.tmx import TiledFile

PAINTED_KINDS = ("blocked", "walkable", "floor", "cost", "terrain")
LARGEST_COUNTED_GID = 2**20


class ShapeStroke(NamedTuple):
    """Objects. An ink is the number of a match in the report, counted from 1."""

    layer: Layer
    kind: str
    outlines: Outlines
    inks: Indices


class TileStroke(NamedTuple):
    layer: Layer
    kind: str
    inks: NDArray[Any]
    """For each tile of the map; 0 paints nothing."""
    footprints: list[list[Figure]]
    """What a tile covers, from its centre."""
    choices: NDArray[np.intp] | None
    """The footprint of each tile with an ink, row by row. None if all cover their own tile."""


class Survey:
    def __init__(self, source: TiledFile, selection: Selection) -> None:
        self._source = source
        self._selection = selection
        # A caller's function may tell any two items apart; the other rules cannot.
        self._shares_verdicts = not selection.has_functions
        self._inks: dict[tuple[str, Effect], int] = {}
        self._counts = [0]
        self.strokes: list[ShapeStroke | TileStroke] = []
        self.chosen: defaultdict[str, Picks] = defaultdict(list)
        """The objects with each kind of effect."""

    @property
    def effects(self) -> list[Effect]:
        """Those of the inks, from 1."""
        return [effect for _, effect in self._inks]

    def objects(self, kind: str) -> list[MapObject]:
        return picked(self.chosen[kind])

    def report(self) -> Report:
        return Report(
            Match(layer, effect.describe(), effect.rule, self._counts[ink])
            for (layer, effect), ink in self._inks.items()
        )

    def add(self, layer: Layer) -> None:
        if layer.read_gids is not None:
            self._add_tiles(layer, layer.read_gids())
        elif layer.objects:
            self._add_objects(layer, layer.objects)
        elif layer.kind == "image" and (option := self._selection.option_naming(layer.name)):
            raise MapError(f"an image layer has no cells; leave it out of {option}=")

    def _ink(self, layer: str, effect: Effect, count: int) -> int:
        ink = self._inks.setdefault((layer, effect), len(self._counts))
        if ink == len(self._counts):
            self._counts.append(0)
        self._counts[ink] += count
        return ink

    def _add_objects(self, layer: Layer, objects: Objects) -> None:
        judge = LayerJudge(self._selection, layer)
        models = objects.models(names_a_wall) if self._shares_verdicts else np.arange(len(objects))
        counts = np.bincount(models)
        tables: dict[str, Indices] = defaultdict(lambda: np.zeros(len(counts), np.intp))
        for model, count in zip(
            np.flatnonzero(counts).tolist(), counts[counts > 0].tolist(), strict=True
        ):
            for effect in judge.effects(objects[model]):
                tables[effect.kind][model] = self._ink(layer.name, effect, count)
        for kind, table in tables.items():
            inks = table[models]
            indices = np.flatnonzero(inks)
            self.chosen[kind].append((objects, indices))
            if kind in PAINTED_KINDS:
                outlines, owners = objects.outlines(indices, models[indices], kind == "blocked")
                self.strokes.append(ShapeStroke(layer, kind, outlines, inks[indices[owners]]))

    def _add_tiles(self, layer: Layer, gids: Gids) -> None:
        judge = LayerJudge(self._selection, layer)
        places, gid_at, counts = _census(gids)
        found: list[tuple[Effect, int, bool]] = []
        judged: dict[object, list[Effect]] = {}
        for place in np.flatnonzero(counts).tolist():
            if gid := gid_at[place]:
                tile = self._source.tilesets.tile(gid)
                has_shapes = bool(tile.shapes)
                key = (has_shapes, repr(tile.properties)) if self._shares_verdicts else gid
                if key not in judged:
                    item = layer.name, "", tile.type, tile.tileset.name, tile.id, tile.properties
                    judged[key] = judge.effects(MapItem(*item, tile))
                found += [(effect, place, has_shapes) for effect in judged[key]]
        # Where the tiles of one layer share a cell, the greater ink wins: let it be the dearer.
        found.sort(key=lambda each: each[0].value if each[0].kind == "cost" else 0)
        dtype = np.min_scalar_type(len(self._counts) + len(found))
        tables: dict[tuple[str, bool], NDArray[Any]] = defaultdict(
            lambda: np.zeros(len(counts), np.uint32)
        )
        for effect, place, has_shapes in found:
            ink = self._ink(layer.name, effect, int(counts[place]))
            if effect.kind in PAINTED_KINDS:
                tables[effect.kind, has_shapes and effect.kind == "blocked"][place] = ink
        for (kind, by_shapes), table in tables.items():
            found_inks = np.empty_like(places)
            tile_loops.look_up(places.data, table.data, found_inks.data)
            inks = found_inks.astype(dtype).reshape(gids.shape)
            footprints, choices = [[whole_tile(self._source.stage)]], None
            if by_shapes:
                distinct, choices = np.unique(gids[inks != 0], return_inverse=True)
                footprints = [self._collision_shapes(gid) for gid in distinct.tolist()]
            shift = moving(*layer.look.offset)
            footprints = [[figure.moved(shift) for figure in each] for each in footprints]
            self.strokes.append(TileStroke(layer, kind, inks, footprints, choices))

    def _collision_shapes(self, gid: int) -> list[Figure]:
        tile = self._source.tilesets.tile(gid)
        return tile.shapes_at(tile.pose_in_layer(gid, self._source.stage, tile.size))


def whole_tile(stage: Stage) -> Figure:
    corners = stage.tiles.projection.corners
    return Figure(POLYGON, [value for corner in corners for value in corner], moving(0, 0))


def _census(gids: Gids) -> tuple[Gids, Sequence[int], NDArray[np.intc]]:
    """Each tile's place in a table, with any flags; and each place's gid and count."""
    places = gids.astype(np.uint32, copy=False).ravel()
    # No gid is greater than all of them joined, whatever their flags.
    bound = int(np.bitwise_or.reduce(places)) & GID_BITS
    gid_at: Sequence[int] = range(bound + 1)
    if bound > LARGEST_COUNTED_GID:
        distinct, inverse = np.unique(places & GID_BITS, return_inverse=True)
        places, gid_at = inverse.astype(np.uint32), distinct.tolist()
    counts = np.zeros(len(gid_at), np.intc)
    tile_loops.count_tiles(places.data, counts.data)
    return places, gid_at, counts

"""Paints the effects of tiles and objects onto cells, bottom layer first."""

import math
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit.tiled.level import Match, Report
from pathkit.tiled.model import Gids, Layer, MapItem, MapObject, TiledFile
from pathkit.tiled.selection import Effect, LayerJudge, Selection, refuse_any

NEVER_BLOCK = ("point", "text")


class Canvas:
    def __init__(self, source: TiledFile, selection: Selection) -> None:
        self._source = source
        self._selection = selection
        shape = source.geometry.height, source.geometry.width
        self._masks = {kind: np.zeros(shape, np.bool_) for kind in ("blocked", "walkable", "floor")}
        self._matches: Counter[tuple[str, Effect]] = Counter()
        self._costs = np.ones(shape)

    def paint(self, layer: Layer) -> None:
        judge = LayerJudge(self._selection, layer)
        if layer.read_gids is not None:
            self._paint_tiles(layer, layer.read_gids(), judge)
        elif layer.kind == "image":
            image = MapItem(layer.name, layer.name, "image", None, 0, {}, False)
            refuse_any(judge.effects(image), image, "image layers")
        for each in layer.objects:
            self._paint_object(each, judge)

    def costs_and_walls(self) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        impassable = self._costs == math.inf
        walls = self._masks["blocked"] | impassable
        if self._selection.has_floor:
            walls |= ~self._masks["floor"]
        np.putmask(self._costs, impassable, 1)
        return self._costs, walls & ~self._masks["walkable"]

    def report(self) -> Report:
        return Report(
            Match(layer, f"cost {e.cost:g}" if e.kind == "cost" else e.kind, e.rule, count)
            for (layer, e), count in self._matches.items()
        )

    def _paint_object(self, item: MapObject, judge: LayerJudge) -> None:
        if item.shape in NEVER_BLOCK:
            judge.check_supported(item)  # A portal needs no area.
            return
        effects = judge.effects(item)
        if item.shape != "rectangle":
            refuse_any(effects, item, f"{item.shape}s")
        if item.rotation % 360:
            refuse_any(effects, item, "rotated rectangles")
        for effect in effects:
            self._apply(effect.kind, self._source.geometry.overlap(*item.rect), effect.cost)
            self._matches[item.layer, effect] += 1

    def _paint_tiles(self, layer: Layer, gids: Gids, judge: LayerJudge) -> None:
        distinct, counts = np.unique(gids, return_counts=True)
        # For each kind of effect: what each distinct tile gives. Zero is nothing.
        tables: dict[str, NDArray[Any]] = {}
        for index, gid in enumerate(distinct.tolist()):
            for effect in judge.effects(self._tile_item(layer, gid)) if gid else ():
                if effect.kind not in tables:
                    dtype = np.float64 if effect.kind == "cost" else np.bool_
                    tables[effect.kind] = np.zeros(len(distinct), dtype)
                tables[effect.kind][index] = effect.cost or True
                self._matches[layer.name, effect] += int(counts[index])
        if tables:
            places = np.searchsorted(distinct, gids)
            for kind, table in tables.items():
                values = self._offset(table[places], layer)
                chosen = values != 0
                self._apply(kind, chosen, values[chosen])

    def _apply(self, kind: str, cells: Any, cost: Any) -> None:
        if kind == "cost":
            self._costs[cells] = cost
        else:
            self._masks[kind][cells] = True

    def _tile_item(self, layer: Layer, gid: int) -> MapItem:
        tileset, tile_id = self._source.tilesets.locate(gid)
        tile = tileset.tile(tile_id)
        return MapItem(
            layer.name,
            "",
            tile.type,
            tileset.name,
            tile_id,
            tile.properties,
            tile.has_collision_shapes,
        )

    def _offset(self, values: NDArray[Any], layer: Layer) -> NDArray[Any]:
        """A tile that is moved by part of a cell covers both cells; the greater value wins."""
        for axis, pixels, tile in zip(
            (1, 0), layer.look.offset, self._source.geometry.tile_size, strict=True
        ):
            if pixels:
                cells = pixels / tile
                values = np.maximum(
                    _shifted(values, axis, math.floor(cells)),
                    _shifted(values, axis, math.ceil(cells)),
                )
        return values


def _shifted(values: NDArray[Any], axis: int, cells: int) -> NDArray[Any]:
    result = np.zeros_like(values)
    source, target = values.swapaxes(0, axis), result.swapaxes(0, axis)
    kept = max(len(source) - abs(cells), 0)
    if cells >= 0:
        target[len(source) - kept :] = source[:kept]
    else:
        target[:kept] = source[len(source) - kept :]
    return result

"""Applies the rules to every layer, and notes what is to be painted. No cell size is needed yet."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pathkit.errors import MapError
from pathkit.files import blaming
from pathkit.tiled.conventions import roles_of_label
from pathkit.tiled.model.affine import moving
from pathkit.tiled.model.figures import Figure
from pathkit.tiled.model.items import Gids, MapObject
from pathkit.tiled.model.object_table import Objects, Picks, picked
from pathkit.tiled.model.outlines import Indices
from pathkit.tiled.model.tiled_file import Layer, TiledFile, in_layer
from pathkit.tiled.raster.paint_commands import ShapeStroke, Stroke, TileStroke
from pathkit.tiled.read import tile_loops
from pathkit.tiled.rules.layer_items import count_tiles, tile_item
from pathkit.tiled.rules.prices import largest_ware
from pathkit.tiled.rules.report import Match, Report
from pathkit.tiled.rules.selection import Effect, LayerJudge, Selection

PAINTED_KINDS = ("blocked", "walkable", "floor", "cost", "terrain")


@dataclass(eq=False)
class Finding:
    """So many tiles or objects of a layer have this effect. It becomes a line of the report."""

    layer: Layer
    effect: Effect
    ink: int
    count: int = 0
    dismissal: str = ""
    """The rule by which they are no walls after all, if their sign has been outweighed."""

    def match(self) -> Match:
        if self.dismissal:
            return Match(self.layer.name, "ignored", self.dismissal, self.count)
        return Match(self.layer.name, self.effect.describe(), self.effect.rule, self.count)


type Batch = tuple[str, Finding | None]


class Survey:
    def __init__(self, source: TiledFile, selection: Selection, layers: Iterable[Layer]) -> None:
        self.source, self.selection = source, selection
        # A caller's selector may tell any two items apart; the other rules cannot.
        self._shares_verdicts = selection.takes_whole_layers
        self._findings: dict[tuple[Layer, Effect], Finding] = {}
        self._strokes: list[tuple[Finding | None, Stroke]] = []
        self._picks: list[tuple[Batch, Objects, Indices]] = []
        self.sizes: dict[Layer, int] = {}
        """How many tiles, or objects with an area, each layer holds."""
        self.models: dict[Layer, list[MapObject]] = {}
        """For each layer of objects, one of each kind that the rules can tell apart."""
        for layer in layers:
            with blaming(in_layer(layer)):
                self._add(layer)

    @property
    def findings(self) -> list[Finding]:
        """In the order of their inks."""
        return list(self._findings.values())

    @property
    def strokes(self) -> list[Stroke]:
        return [stroke for finding, stroke in self._strokes if not (finding and finding.dismissal)]

    def strokes_of(self, wall: Finding) -> list[Stroke]:
        return [stroke for finding, stroke in self._strokes if finding is wall]

    def picks(self, wanted: str) -> Picks:
        return [
            (objects, indices)
            for (kind, finding), objects, indices in self._picks
            if kind == wanted and not (finding and finding.dismissal)
        ]

    def objects(self, kind: str) -> list[MapObject]:
        return picked(self.picks(kind))

    def report(self) -> Report:
        return Report(each.match() for each in self._findings.values())

    def _add(self, layer: Layer) -> None:
        if layer.read_gids is not None:
            self._add_tiles(layer, layer.read_gids())
        elif layer.objects:
            self._add_objects(layer, layer.objects)
        elif layer.kind == "image" and (option := self.selection.option_naming(layer.name)):
            raise MapError(f"an image layer has no cells; leave it out of {option}=")

    def _note(self, layer: Layer, effect: Effect, count: int) -> tuple[Batch, int]:
        """Counts items into their finding. Returns their batch and their ink."""
        finding = self._findings.get((layer, effect))
        if finding is None:
            finding = Finding(layer, effect, len(self._findings) + 1)
            self._findings[layer, effect] = finding
        finding.count += count
        return (effect.kind, finding if effect.sign else None), finding.ink

    def _add_objects(self, layer: Layer, objects: Objects) -> None:
        judge = LayerJudge(self.selection, layer)
        models = np.arange(len(objects))
        if self._shares_verdicts:
            models = objects.models(roles_of_label, largest_ware(self.source.stage))
        counts = np.bincount(models)
        tables: dict[Batch, Indices] = defaultdict(lambda: np.zeros(len(counts), np.intp))
        self.sizes[layer], self.models[layer] = 0, []
        (distinct,) = counts.nonzero()
        for model, count in zip(distinct.tolist(), counts[distinct].tolist(), strict=True):
            self.models[layer].append(objects[model])
            self.sizes[layer] += count * objects[model].has_area
            for effect in judge.effects(objects[model]):
                batch, ink = self._note(layer, effect, count)
                tables[batch][model] = ink
        for (kind, finding), table in tables.items():
            inks = table[models]
            indices = np.flatnonzero(inks)
            self._picks.append(((kind, finding), objects, indices))
            if kind in PAINTED_KINDS:
                outlines, owners = objects.outlines(indices, models[indices], kind == "blocked")
                stroke = ShapeStroke(layer, kind, outlines, inks[indices[owners]])
                self._strokes.append((finding, stroke))

    def _add_tiles(self, layer: Layer, gids: Gids) -> None:
        places, gid_at, tally = count_tiles(gids)
        self.sizes[layer] = sum(tally.values())
        found = self._judged_tiles(layer, {place: gid_at[place] for place in tally})
        dtype = np.min_scalar_type(len(self._findings) + len(found) + 1)
        tables: dict[tuple[Batch, bool], Gids] = defaultdict(
            lambda: np.zeros(len(gid_at), np.uint32)
        )
        for effect, chosen, has_shapes in found:
            batch, ink = self._note(layer, effect, sum(map(tally.__getitem__, chosen)))
            if effect.kind in PAINTED_KINDS:
                tables[batch, has_shapes and effect.kind == "blocked"][chosen] = ink
        for ((kind, finding), by_shapes), table in tables.items():
            found_inks = np.empty_like(places)
            tile_loops.look_up(places.data, table.data, found_inks.data)
            inks = found_inks.astype(dtype).reshape(gids.shape)
            footprints, choices = [[self.source.stage.tile_outline]], None
            if by_shapes:
                distinct, choices = np.unique(gids[inks != 0], return_inverse=True)
                footprints = [self._collision_shapes(gid) for gid in distinct.tolist()]
            shift = moving(*layer.look.offset)
            footprints = [[figure.moved(shift) for figure in each] for each in footprints]
            self._strokes.append((finding, TileStroke(layer, kind, inks, footprints, choices)))

    def _judged_tiles(
        self, layer: Layer, gids: dict[int, int]
    ) -> list[tuple[Effect, list[int], bool]]:
        """Each effect, with the keys of its tiles in `gids` and whether those tiles have shapes."""
        judge, tilesets = LayerJudge(self.selection, layer), self.source.tilesets
        plain = tilesets.plain_gids(gids.values()) if self._shares_verdicts else ()
        alike: defaultdict[object, list[int]] = defaultdict(list)
        for place, gid in gids.items():
            key: object = None if gid in plain else gid
            if key and self._shares_verdicts:
                tile = tilesets.tile(gid)
                key = bool(tile.shapes), tile.type, repr(tile.properties)
            alike[key].append(place)
        found = []
        for places in alike.values():
            tile = tilesets.tile(gids[places[0]])
            found += [(e, places, bool(tile.shapes)) for e in judge.effects(tile_item(layer, tile))]
        # Where the tiles of one layer share a cell, the greater ink wins: let it be the dearer.
        found.sort(key=lambda each: each[0].value if each[0].kind == "cost" else 0)
        return found

    def _collision_shapes(self, gid: int) -> list[Figure]:
        tile = self.source.tilesets.tile(gid)
        return tile.shapes_at(tile.pose_in_layer(gid, self.source.stage, tile.size))

"""Applies the rules to every layer, and records the findings and what they will paint.

Nothing here depends on the cell size, which is chosen afterwards from the shapes of the walls.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pathkit.errors import MapError
from pathkit.files import blaming
from pathkit.tiled.conventions import roles_of_label
from pathkit.tiled.model.affine import translation
from pathkit.tiled.model.figures import Figure
from pathkit.tiled.model.items import Gids, MapObject
from pathkit.tiled.model.object_table import ObjectRefs, ObjectTable, dereference
from pathkit.tiled.model.outlines import Indices
from pathkit.tiled.model.tiled_file import Layer, TiledFile, in_layer
from pathkit.tiled.raster.paint_commands import PaintCommand, PaintShapes, PaintTiles
from pathkit.tiled.read import tile_loops
from pathkit.tiled.rules.layer_items import count_tiles, tile_item
from pathkit.tiled.rules.prices import largest_item_size
from pathkit.tiled.rules.report import Match, Report
from pathkit.tiled.rules.selection import Effect, LayerClassifier, Selection

PAINTED_KINDS = ("blocked", "walkable", "floor", "cost", "terrain")


@dataclass(eq=False)
class Finding:
    """The `count` items of one layer that have the same effect. It is one line of the report."""

    layer: Layer
    effect: Effect
    match_id: int
    count: int = 0
    dismissal: str = ""
    """Why these items are not walls after all, if `WallResolver` has decided so; or ""."""

    def match(self) -> Match:
        if self.dismissal:
            return Match(self.layer.name, "ignored", self.dismissal, self.count)
        return Match(self.layer.name, self.effect.describe(), self.effect.rule, self.count)


type Batch = tuple[str, Finding | None]
"""What one paint command holds: a kind of effect, and its finding if that may be dismissed.

A wall that the default rules found gets a command of its own, so that it can be measured and
dropped separately. Other findings of one kind and layer share a command, and have None here.
"""


class ClassifiedMap:
    """The findings and paint commands that a `Selection` gives for some layers of a map."""

    def __init__(self, source: TiledFile, selection: Selection, layers: Iterable[Layer]) -> None:
        self.source, self.selection = source, selection
        # Similar items are classified once, unless a tag or function might tell them apart.
        self._can_group_items = selection.takes_whole_layers
        self._findings: dict[tuple[Layer, Effect], Finding] = {}
        self._commands: list[tuple[Finding | None, PaintCommand]] = []
        self._object_refs: list[tuple[Batch, ObjectTable, Indices]] = []
        self.sizes: dict[Layer, int] = {}
        """The number of tiles, or of objects that can cover cells, in each layer."""
        self.prototypes: dict[Layer, list[MapObject]] = {}
        """For each object layer, one object from each group that was classified together."""
        for layer in layers:
            with blaming(in_layer(layer)):
                self._add(layer)

    @property
    def findings(self) -> list[Finding]:
        """All of them, in the order of their match ids."""
        return list(self._findings.values())

    @property
    def commands(self) -> list[PaintCommand]:
        """The paint commands, from the bottom layer up, without those of dismissed findings."""
        return [command for wall, command in self._commands if not (wall and wall.dismissal)]

    def commands_of(self, wall: Finding) -> list[PaintCommand]:
        """The paint commands of a wall that the default rules found, even if it is dismissed."""
        return [command for finding, command in self._commands if finding is wall]

    def object_refs(self, wanted: str) -> ObjectRefs:
        """Like `objects`, but without making each `MapObject`."""
        return [
            (objects, indices)
            for (kind, finding), objects, indices in self._object_refs
            if kind == wanted and not (finding and finding.dismissal)
        ]

    def objects(self, kind: str) -> list[MapObject]:
        """The objects that have an effect of this kind, without those of dismissed findings."""
        return dereference(self.object_refs(kind))

    def report(self) -> Report:
        return Report(each.match() for each in self._findings.values())

    def _add(self, layer: Layer) -> None:
        if layer.read_gids is not None:
            self._add_tiles(layer, layer.read_gids())
        elif layer.objects:
            self._add_objects(layer, layer.objects)
        elif layer.kind == "image" and (option := self.selection.option_naming(layer.name)):
            raise MapError(f"an image layer has no cells; leave it out of {option}=")

    def _record(self, layer: Layer, effect: Effect, count: int) -> tuple[Batch, int]:
        """Adds `count` items to the finding for this effect. Returns their batch and match id."""
        if (finding := self._findings.get((layer, effect))) is None:
            finding = Finding(layer, effect, len(self._findings) + 1)
            self._findings[layer, effect] = finding
        finding.count += count
        return (effect.kind, finding if effect.sign else None), finding.match_id

    def _add_objects(self, layer: Layer, objects: ObjectTable) -> None:
        """Classifies each prototype, then copies its match ids to the objects like it."""
        classifier = LayerClassifier(self.selection, layer)
        prototypes = np.arange(len(objects))
        if self._can_group_items:
            prototypes = objects.prototypes(roles_of_label, largest_item_size(self.source.geometry))
        counts = np.bincount(prototypes)
        tables: dict[Batch, Indices] = defaultdict(lambda: np.zeros(len(counts), np.intp))
        self.sizes[layer], self.prototypes[layer] = 0, []
        (distinct,) = counts.nonzero()
        for prototype, count in zip(distinct.tolist(), counts[distinct].tolist(), strict=True):
            self.prototypes[layer].append(objects[prototype])
            self.sizes[layer] += count * objects[prototype].has_area
            for effect in classifier.effects(objects[prototype]):
                batch, match_id = self._record(layer, effect, count)
                tables[batch][prototype] = match_id
        for (kind, finding), table in tables.items():
            ids = table[prototypes]
            indices = np.flatnonzero(ids)
            self._object_refs.append(((kind, finding), objects, indices))
            if kind in PAINTED_KINDS:
                outlines, owners = objects.outlines(indices, prototypes[indices], kind == "blocked")
                command = PaintShapes(layer, kind, outlines, ids[indices[owners]])
                self._commands.append((finding, command))

    def _add_tiles(self, layer: Layer, gids: Gids) -> None:
        """Classifies the distinct tiles, then maps the whole layer to their match ids."""
        slots, gid_at, tally = count_tiles(gids)
        self.sizes[layer] = sum(tally.values())
        found = self._classify_tiles(layer, {slot: gid_at[slot] for slot in tally})
        dtype = np.min_scalar_type(len(self._findings) + len(found) + 1)
        size = len(gid_at)
        tables: dict[tuple[Batch, bool], Gids] = defaultdict(lambda: np.zeros(size, np.uint32))
        for effect, chosen, has_shapes in found:
            batch, match_id = self._record(layer, effect, sum(map(tally.__getitem__, chosen)))
            if effect.kind in PAINTED_KINDS:
                tables[batch, has_shapes and effect.kind == "blocked"][chosen] = match_id
        for ((kind, finding), by_shapes), table in tables.items():
            found_ids = np.empty_like(slots)
            tile_loops.look_up(slots.data, table.data, found_ids.data)
            ids = found_ids.astype(dtype).reshape(gids.shape)
            footprints, choices = [[self.source.geometry.tile_outline]], None
            if by_shapes:
                distinct, choices = np.unique(gids[ids != 0], return_inverse=True)
                footprints = [self._collision_shapes(gid) for gid in distinct.tolist()]
            shift = translation(*layer.style.offset)
            footprints = [[figure.transformed(shift) for figure in each] for each in footprints]
            self._commands.append((finding, PaintTiles(layer, kind, ids, footprints, choices)))

    def _classify_tiles(
        self, layer: Layer, gids: dict[int, int]
    ) -> list[tuple[Effect, list[int], bool]]:
        """Classifies the tiles in `gids`, which maps slots to gids, once for each similar group.

        Returns each effect, with the slots of its tiles and whether they have collision shapes.
        """
        classifier, tilesets = LayerClassifier(self.selection, layer), self.source.tilesets
        plain = tilesets.plain_gids(gids.values()) if self._can_group_items else ()
        alike: defaultdict[object, list[int]] = defaultdict(list)
        for slot, gid in gids.items():
            key: object = None if gid in plain else gid
            if key and self._can_group_items:
                tile = tilesets.tile(gid)
                key = bool(tile.shapes), tile.type, repr(tile.properties)
            alike[key].append(slot)
        found = []
        for slots in alike.values():
            tile = tilesets.tile(gids[slots[0]])
            effects = classifier.effects(tile_item(layer, tile))
            found += [(effect, slots, bool(tile.shapes)) for effect in effects]
        # Where a layer's tiles overlap a cell, the greater id wins, so higher costs come later.
        found.sort(key=lambda each: each[0].value if each[0].kind == "cost" else 0)
        return found

    def _collision_shapes(self, gid: int) -> list[Figure]:
        """A tile's collision shapes, flipped as `gid` says, in pixels from the tile's centre."""
        tile = self.source.tilesets.tile(gid)
        return tile.shapes_at(tile.layer_transform(gid, self.source.geometry, tile.size))

"""Decides whether a map's walls are unclear, and writes the error that says how to settle them."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from pathkit.checks import show
from pathkit.errors import UnclearWallsError
from pathkit.grid.grid import Grid
from pathkit.tiled.conventions import BLOCKING, Role, names_a_border
from pathkit.tiled.inference import guessing
from pathkit.tiled.inference.call_text import call_text
from pathkit.tiled.inference.conflicts import WallResolver
from pathkit.tiled.inference.coverage import FEW, HALF, HANDFUL, HARDLY_ANY, NEARLY_ALL
from pathkit.tiled.inference.guessing import Candidate
from pathkit.tiled.model.items import MapItem
from pathkit.tiled.model.tiled_file import Layer
from pathkit.tiled.raster.canvas import tiles_under
from pathkit.tiled.rules.classify import ClassifiedMap, Finding
from pathkit.tiled.rules.evidence import Sign, roles_of_item, roles_of_layer
from pathkit.tiled.rules.layer_items import items_of
from pathkit.tiled.rules.selection import LayerClassifier, Selection
from pathkit.tiled.rules.tags import selectors_for

WALL_EFFECTS = ("blocked", "cost inf")
MOST_CANDIDATES_LISTED = 30
MOST_PARTS_LISTED = 5  # "Layer:tag" selectors among the candidates. The call has them all.


class WallDiagnosis:
    """The doubts about a map's walls, and the best guess at them.

    To the resolver's doubts it adds two that need the finished grid: too many walls, and too few.
    The best guess and the candidates reread the layers, so they are computed on demand.
    """

    def __init__(self, classified: ClassifiedMap, resolver: WallResolver, grid: Grid) -> None:
        self._classified, self._resolver, self._source = classified, resolver, classified.source
        self._grid, self._coverage = grid, resolver.coverage
        self._overblocking: Finding | None = None
        """The finding that is blamed when too much is blocked."""
        self._moving_platforms: list[Finding] = []
        self._missing: list[Candidate] = []
        """The unused items that the best guess adds when too little is blocked."""
        self.doubts: list[str] = []
        """What is unclear, in words. Empty if nothing is, or if the caller chose the walls."""
        if not classified.selection.settles_doubts:
            self._doubt_too_many()
            self._doubt_too_few()
            self.doubts += resolver.doubts

    @cached_property
    def walls(self) -> list[str]:
        """The best guess, as selectors for `walls=`. With no doubts, it is the walls found."""
        findings = self._resolver.walls()
        if self.doubts:
            rejected = self._overblocking, *self._moving_platforms, *self._resolver.unlikely
            findings = [each for each in findings + self._resolver.guesses if each not in rejected]
        chosen = [self._items_of(each) for each in findings]
        if self._overblocking and self._overblocking.layer.kind == "tiles" and not chosen:
            chosen = [self._items_of(self._overblocking).without_filler()]
        chosen += self._missing
        keys = {_key(layer, item) for layer, items, _ in chosen for item, _ in items}
        names = dict.fromkeys(layer.name for layer in self._classified.sizes)
        return [
            each
            for name in names
            for each in selectors_for(name, lambda *both: _key(*both) in keys, self._source)
        ]

    @property
    def layers(self) -> list[str]:
        """The names of the layers that hold anything that could block."""
        return list(dict.fromkeys(layer.name for layer, n in self._classified.sizes.items() if n))

    def outcome(self, selector: str) -> str:
        """What a selector would block, in words, such as "12 tiles, on 3% of the map"."""
        selection = Selection(self._source, walls=selector, defaults=False)
        layers = filter(selection.walls.may_take_from, self._source.layers)
        classified = ClassifiedMap(self._source, selection, layers)
        counts: Counter[str] = Counter()
        for each in classified.findings:
            counts["tile" if each.layer.kind == "tiles" else "object"] += each.count
        amount = " and ".join(f"{n:,} {noun}{'s' * (n != 1)}" for noun, n in counts.items())
        share = np.mean(tiles_under(classified.commands, self._source.geometry))
        return f"{amount}, on {'under 1%' if share < 0.01 else f'{share:.0%}'} of the map"

    def error(self, name: str, argument: str, options: Mapping[str, object]) -> UnclearWallsError:
        """The error that lists the doubts, the candidates and a call to paste.

        Args:
            name: The map's name, which starts the message.
            argument: The source code of the call's first argument.
            options: The options that the caller passed, which the call repeats.
        """
        layers = self.layers
        parts = [each for each in self.walls if each not in layers][:MOST_PARTS_LISTED]
        selectors = list(dict.fromkeys([*(e for e in self.walls if e in layers), *parts, *layers]))
        candidates = {each: self.outcome(each) for each in selectors[:MOST_CANDIDATES_LISTED]}
        lines = [f"  {each!r}: {outcome}" for each, outcome in candidates.items()]
        if more := len(selectors) - len(candidates):
            lines.append(f"  and {more} more, which `pathkit inspect` lists")
        error = UnclearWallsError(
            "\n".join([
                f"{name}: the walls are unclear: {'; '.join(self.doubts)}.",
                "Each of these would block:",
                *lines,
                "Pass those that are walls, or walls=[] for none. Part of a layer is written as "
                "'Layer:name', 'Layer:property=value' or 'Layer:tileset#id'. The best guess is:",
                f"  {call_text(argument, {**options, 'walls': self.walls})}",
            ])
        )  # fmt: skip
        error.doubts, error.walls, error.candidates = self.doubts, self.walls, candidates
        return error

    @cached_property
    def _blocked_share(self) -> float:
        costs = self._grid.costs
        return int(np.count_nonzero(costs == np.inf)) / costs.size

    def _doubt_too_many(self) -> None:
        """Doubts the walls if they block nearly every cell, or enclose most of the spawns."""
        walls, hints = self._resolver.walls(), self._resolver.walls(Sign.LAYER_NAME)
        if walls and self._blocked_share >= NEARLY_ALL:
            self.doubts.append(f"the rules would block {self._blocked_share:.0%} of the cells")
            self._overblocking = max(walls, key=lambda each: self._coverage.area([each]))
        elif hint := next(filter(self._encloses_spawns, hints), None):
            self.doubts.append(f"most spawns lie deep inside {show(hint.layer.name)}")
            self._overblocking = hint

    def _doubt_too_few(self) -> None:
        """Doubts a map with few or no walls, if it has unused items that could be more."""
        has_walls = any(line.effect in WALL_EFFECTS for line in self._classified.report())
        if has_walls and not self._has_few_walls():
            return
        unused = guessing.unused(self._classified, self._resolver)
        likeliest = guessing.likeliest(unused, self._resolver)
        if not has_walls and unused:
            self.doubts.append("nothing is marked as a wall")
            likeliest = likeliest or guessing.as_a_maze(unused)
        elif likeliest or (unused and self._has_only_hit_boxes):
            self.doubts.append("little is marked as a wall, and an unused layer could be more")
            self._moving_platforms = list(filter(_may_move, self._resolver.walls()))
        else:
            return
        # If the resolver has guessed anything but scenery sprites, that is the missing walls.
        if all(each.effect.sign is Sign.UNMARKED_SPRITE for each in self._resolver.guesses):
            self._missing = likeliest

    @property
    def _has_only_hit_boxes(self) -> bool:
        return {each.effect.sign for each in self._resolver.walls()} == {Sign.HIT_BOX}

    def _has_few_walls(self) -> bool:
        """Whether the walls found are too few to be all of the level's.

        That is so for sparse collision shapes, for a border with next to nothing inside it, and for
        a handful of hinted walls or platform objects.
        """
        walls = self._resolver.walls()
        count = sum(each.count for each in walls)
        if self._has_only_hit_boxes:
            return count < FEW * self._coverage.tile_count
        inner = [each for each in walls if not names_a_border(each.layer.name)]
        if len(inner) < len(walls):
            has_a_layer = any(roles_of_layer(each.layer) & BLOCKING for each in inner)
            return not has_a_layer and sum(each.count for each in inner) < HANDFUL
        is_tiny = 0 < count < HANDFUL and self._blocked_share < HARDLY_ANY
        hints = self._resolver.walls(Sign.HIT_BOX, Sign.LAYER_NAME)
        return is_tiny and all(each in hints or _may_move(each) for each in walls)

    def _encloses_spawns(self, hint: Finding) -> bool:
        """Whether a finding covers the 3 x 3 tiles around most of the spawns.

        One tile would not do: in a side-scroller, a spawn may overlap the floor under it.
        """
        tiles, buried = self._source.geometry.tiles, []
        for center in self._spawns:
            column, row = tiles.cell_under(*center)
            x, y = column - tiles.origin[0], row - tiles.origin[1]
            if 0 <= x < tiles.width and 0 <= y < tiles.height:
                around = self._coverage.mask([hint])[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2]
                buried.append(bool(around.all()))
        return sum(buried) > HALF * len(buried)

    @cached_property
    def _spawns(self) -> list[tuple[float, float]]:
        """The centres of the spawns. It uses only prototypes, as reading all objects is slow."""
        return [
            each.center
            for layer, prototypes in self._classified.prototypes.items()
            for each in prototypes
            if Role.MOVER in roles_of_layer(layer) | roles_of_item(each)
        ]

    def _items_of(self, finding: Finding) -> Candidate:
        """The items that make up a finding, found by classifying its layer again."""
        effects = LayerClassifier(self._classified.selection, finding.layer).effects
        items = items_of(finding.layer, self._source.tilesets)
        return Candidate(finding.layer, [i for i in items if finding.effect in effects(i[0])])


def _may_move(wall: Finding) -> bool:
    """Whether these are platform objects, which may be only a level's moving platforms."""
    return wall.layer.kind == "objects" and "platform" in wall.layer.name.casefold()


def _key(layer: Layer, item: MapItem) -> tuple[Layer, object]:
    """A stable identity for an item. A tile's `MapItem` is remade each time; its `Tile` is not."""
    return layer, item.tile if layer.kind == "tiles" else item

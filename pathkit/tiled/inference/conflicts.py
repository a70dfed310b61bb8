"""Resolves conflicts between the kinds of evidence for walls, over the whole map.

A typical conflict is a tile layer "Walls" that is only the picture of the shapes in a layer
"Collisions". What a map declares outranks what it hints at. Findings that clearly lose are
dismissed, and a doubt is recorded wherever the answer would be a guess.
"""

from itertools import product

from pathkit.checks import listing, show
from pathkit.tiled.conventions import NOT_WALLS, Role, names_obstacles, words_of
from pathkit.tiled.inference.coverage import (
    FEW,
    HALF,
    HANDFUL,
    MOST,
    NEARLY_ALL,
    SEVERAL,
    SOME,
    Coverage,
)
from pathkit.tiled.rules.classify import ClassifiedMap, Finding
from pathkit.tiled.rules.evidence import DECLARED, SUSPECTED, WHOLE_LAYERS, Sign, roles_of_layer

LABELLED_AND_UNLABELLED = (Sign.LABEL, Sign.LAYER_ALONE), (Sign.LABEL_AND_PROPERTY, Sign.PROPERTY)
"""Pairs of signs: that of items labelled as walls, and that of the others that also block."""


class WallResolver:
    """Runs every check when it is constructed, and sets `dismissal` on the findings that lose.

    Each `_check` method handles one kind of conflict. Their order matters, since a check sees only
    the findings that earlier ones have not dismissed.

    Attributes:
        coverage: The masks of the findings.
        doubts: What is unclear, in words, for the error message.
        guesses: Suspected findings, which do not block, but which the best guess includes.
        unlikely: Doubted findings, which still block, but which the best guess leaves out.
    """

    def __init__(self, classified: ClassifiedMap) -> None:
        self._classified = classified
        self._signed = [each for each in classified.findings if each.effect.sign]
        self.coverage = Coverage(classified)
        self.doubts: list[str] = []
        self.guesses: list[Finding] = []
        self.unlikely: list[Finding] = []
        self._check_empty_properties()
        self._check_unlabelled_minority()
        self._check_collision_tiles()
        if declared := self.walls(*DECLARED):
            for each in self.walls(Sign.LAYER_NAME):
                self._check_layer_name(each, declared)
            for each in self.walls(Sign.HIT_BOX):
                self._check_hit_boxes(each, declared)
        for each in self.walls(Sign.LAYER_NAME):
            self._check_similar_name(each)
        self._check_tiles_without_shapes()
        self._check_suspects()

    def walls(self, *signs: Sign) -> list[Finding]:
        """The default rules' findings that are not dismissed, with one of `signs` if given."""
        accepted = (each for each in self._signed if not each.dismissal)
        return [each for each in accepted if not signs or each.effect.sign in signs]

    def _doubt(self, text: str) -> None:
        if text not in self.doubts:
            self.doubts.append(text)

    def _check_empty_properties(self) -> None:
        """Dismisses an empty `solid` or the like, if the map sets one to true elsewhere."""
        if self.walls(Sign.PROPERTY, Sign.LABEL_AND_PROPERTY):
            for each in self.walls(Sign.EMPTY_PROPERTY):
                each.dismissal = f"{each.effect.rule}, where others set theirs to true"

    def _check_unlabelled_minority(self) -> None:
        """Doubts the other blocking items of a layer in which most are labelled as walls.

        The game may go by the label alone. Triggers can then share the layer, and enemies can share
        a property such as `solid`.
        """
        for label, rival in LABELLED_AND_UNLABELLED:
            for named, others in product(self.walls(label), self.walls(rival)):
                layer = named.layer
                # It is normal for tiles, or one or two objects, to be solid by a property alone.
                is_odd = rival is not Sign.PROPERTY or (layer.objects and others.count >= SEVERAL)
                if layer is others.layer and is_odd and named.count > others.count:
                    self.unlikely.append(others)
                    self._doubt(f"{show(layer.name)} calls most of its items walls, but not all")

    def _check_collision_tiles(self) -> None:
        """Doubts a visible tile layer of collisions that partly coincides with declared objects.

        Even a layer named "Collision tiles" may be only the picture of those objects.
        """
        shapes = [each for each in self.walls(*DECLARED) if each.layer.objects]
        by_name: dict[str, list[Finding]] = {}
        for each in self.walls(Sign.COLLISION_LAYER) if shapes else ():
            if each.layer.kind == "tiles" and each.layer.style.is_visible:
                by_name.setdefault(each.layer.name, []).append(each)
        for tiles in by_name.values():
            covered = self.coverage.share(tiles, shapes)
            if covered < 1 and (covered >= HALF or self._lies_within(shapes, tiles)):
                for each in tiles:
                    self._doubt_art(each, covered)

    def _check_layer_name(self, hint: Finding, declared: list[Finding]) -> None:
        """Decides whether a layer named like "Walls" is more walls, or art for the declared ones.

        It is art if it mostly coincides with them, or fills the map. It is more walls if it hardly
        overlaps them. Anything between is a doubt.
        """
        # A layer's name declares its shapes and hints at its sprites. Those two do not compete.
        by_name = self.walls(Sign.COLLISION_LAYER, Sign.LAYER_ALONE)
        own = [each for each in by_name if each.layer is hint.layer]
        declared = [each for each in declared if each not in own]
        if not declared:
            return
        marked = [each for each in declared if each.layer is hint.layer]
        whole = [each for each in self.walls(Sign.LAYER_NAME) if each.layer is hint.layer] + marked
        covered = self.coverage.share(whole, declared)
        fills_the_map = self.coverage.area(whole) >= NEARLY_ALL * self.coverage.tile_count
        is_covered = covered >= HALF and not marked
        if is_covered and not fills_the_map and self._is_detached(whole, declared):
            self._doubt(f"part of {show(hint.layer.name)} stands apart from the declared walls")
            # If the declared walls are only the map's border, the layer is likely the inner walls.
            if self.coverage.mask(declared)[1:-1, 1:-1].any():
                self.unlikely.append(hint)
        elif is_covered or fills_the_map:
            hint.dismissal = "being art for the walls that the map declares"
        elif covered >= SOME or (not marked and self._lies_within(declared, whole)):
            self._doubt_art(hint, covered)

    def _is_detached(self, art: list[Finding], walls: list[Finding]) -> bool:
        """Whether a notable part of `art` does not even touch `walls`.

        The picture of a tall wall extends beyond its collision shape, but stays next to it.
        """
        least = max(SEVERAL, FEW * self.coverage.area(art))
        return self.coverage.area_apart(art, walls) >= least

    def _lies_within(self, inner: list[Finding], outer: list[Finding]) -> bool:
        """Whether `inner` covers several tiles, at least half of which `outer` covers too."""
        return self.coverage.area(inner) >= SEVERAL and self.coverage.share(inner, outer) >= HALF

    def _doubt_art(self, finding: Finding, covered: float) -> None:
        """Records that a finding may be art. `covered` is the fraction under declared walls."""
        if covered >= FEW:
            self.unlikely.append(finding)
        self._doubt(
            f"{show(finding.layer.name)} may be walls or art, as the walls that the map declares "
            f"cover {covered:.0%} of it"
        )

    def _check_hit_boxes(self, boxes: Finding, declared: list[Finding]) -> None:
        """Dismisses the collision shapes of tiles, where they add little to the declared walls.

        Tilesets often come with shapes that a game with a collision layer never reads. They are
        kept if most of the layer's tiles have them, and no tile layer declares collisions.
        """
        if boxes.layer.kind != "tiles":
            return
        is_by_design = boxes.count >= MOST * self._classified.sizes[boxes.layer]
        has_rival = any(each.layer.kind == "tiles" for each in self.walls(Sign.COLLISION_LAYER))
        if has_rival or not is_by_design:
            added = self.coverage.area_beyond([boxes], declared)
            if added < HALF * self.coverage.area(declared):
                boxes.dismissal = "a few collision shapes, beside the walls that the map declares"

    def _check_similar_name(self, hint: Finding) -> None:
        """Doubts a layer like "Platforms 2" that partly overlaps "Platforms": it is often art."""
        name, words = hint.layer.name, words_of(hint.layer.name)
        if names_obstacles(name):  # Authors often stack real obstacles in several layers.
            return
        for main in self.walls(Sign.LAYER_NAME):
            stem = words_of(main.layer.name)
            if len(stem) == 1 and stem[0] in words and len(main.layer.name) < len(name):
                added = self.coverage.area_beyond([hint], [main])
                if added >= SEVERAL and self.coverage.share([hint], [main]) >= SOME:
                    self._doubt(f"{show(name)} may be more of {show(main.layer.name)}, or art")
                    self.unlikely.append(hint)
                return

    def _check_tiles_without_shapes(self) -> None:
        """Doubts the tiles without collision shapes, in wall layers where many tiles have them.

        The game may collide with the shapes only.
        """
        tiles = [each for each in self.walls(*WHOLE_LAYERS) if each.layer.kind == "tiles"]
        shaped = [each for each in tiles if each.effect.by_shapes]
        layers = {each.layer for each in shaped}
        plain = [each for each in tiles if each.layer in layers and not each.effect.by_shapes]
        with_shapes, without = (sum(each.count for each in some) for some in (shaped, plain))
        if without >= SEVERAL and with_shapes >= max(HANDFUL, SOME * (with_shapes + without)):
            self.unlikely += plain
            names = listing([each.layer.name for each in plain])
            self._doubt(
                f"many of the walls have collision shapes, but some tiles of {names} do not"
            )

    def _check_suspects(self) -> None:
        """Dismisses every suspected finding, and doubts those that would change the map.

        Those are the prominent ones that the remaining walls do not mostly cover already.
        """
        suspects = self.walls(*SUSPECTED)
        for each in suspects:
            each.dismissal = each.effect.rule
        walls = self.walls()
        for each in suspects:
            if self._is_prominent(each) and self.coverage.share([each], walls) < MOST:
                self._doubt(f"{show(each.layer.name)} may be walls, as it has {each.effect.rule}")
                if _looks_solid(each, walls):
                    self.guesses.append(each)

    def _is_prominent(self, suspect: Finding) -> bool:
        """Whether a suspected finding is enough of its layer to be worth a doubt."""
        sign, size = suspect.effect.sign, self._classified.sizes[suspect.layer]
        if sign is Sign.ODD_PROPERTY:
            return True
        # Where a layer marks some of its objects as walls, the rest are unmarked on purpose.
        if any(each.layer is suspect.layer for each in self.walls()):
            return False
        if sign is Sign.SOLID_OVERHEAD:
            return suspect.count >= max(HANDFUL, MOST * size)
        return suspect.count >= max(HANDFUL if sign is Sign.UNMARKED_SPRITE else 1, HALF * size)


def _looks_solid(suspect: Finding, walls: list[Finding]) -> bool:
    """Whether the best guess should include a suspected finding, given the accepted `walls`."""
    roles = roles_of_layer(suspect.layer)
    if suspect.effect.sign is not Sign.UNMARKED_SHAPE:
        return not roles & NOT_WALLS
    # A layer "Water" may add to a layer "Walls", but a layer "Collisions" is usually complete.
    if any(Role.COLLISION in roles_of_layer(each.layer) for each in walls):
        return False
    return bool(roles & {Role.SCENERY, Role.GROUND}) or suspect.count >= SEVERAL or not walls

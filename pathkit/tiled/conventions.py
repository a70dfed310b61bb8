"""The naming conventions of Tiled maps: what names, classes and properties usually mean.

Tiled has no standard way to mark a wall, so these tables hold what game authors commonly write.
Matching ignores letter case. To support a new convention, add its word here.
"""

import re
import unicodedata
from collections.abc import Mapping
from enum import IntEnum, auto
from functools import lru_cache
from typing import Any

CACHED_NAMES = 4096
LONGEST_NAME = 200  # In characters. The rest of a name is ignored, to bound the regex work.


class Role(IntEnum):
    """What a word in the name or class of a layer, tile or object says about it."""

    COLLISION = auto()
    """Explicit collision data, such as a layer "Collisions"."""
    WALL = auto()
    """A wall, or perhaps only the picture of one: a layer "Walls" can be either."""
    OPEN = auto()
    """Explicitly not blocking, such as a layer "nonsolid"."""
    ART = auto()
    OVERHEAD = auto()
    PICKUP = auto()
    SHOP = auto()
    MOVER = auto()
    """A character, or anything else that moves."""
    SPAWN = auto()
    """A starting position, which is not a wall even in a layer of walls."""
    TRIGGER = auto()
    ZONE = auto()
    """A shape that marks out an area. The role says nothing about a layer's tiles."""
    HAZARD = auto()
    SCENERY = auto()
    """Trees, water and the like, which many games block by a rule in their own code."""
    GROUND = auto()
    """Walkable in a top-down game, but solid in a side-scroller."""
    SURFACE = auto()
    """Walkable, perhaps at a cost."""


type Roles = frozenset[Role]

WORDS = {
    Role.COLLISION: """[ck]oll?is.* collid.* coll? blocking blocked hitbox(es)?
        unwalkable nonwalkable impassable unpassable коллиз.* столкнов.*""",
    Role.WALL: """wall obstacle platform block blocker solid barrier
        mur muro pared(es)? parede wande? mauern? obstaculo hindernis(se)? plataforma plateforme
        bloc bloco bloque solid[oae] стен.? стенк. препятстви. платформ.? блоки?""",
    Role.OPEN: "nonblocking nocollision noncollid.* nonsolid passable walkable",
    Role.ART: """shadow shading shade deco.* art detail background bg backdrop below under
        behind parallax sky cloud light lighting backlight paint.* fake old unused backup
        fond fondo fundo hintergrund фон декор.*""",
    Role.OVERHEAD: "roof rooftop canopy treetop",
    Role.PICKUP: """coin gem key star item pickup collect.* loot treasure potion powerup bonus(es)?
        heart health fruit food ammo weapon sword shield armou?r монет.*""",
    Role.SHOP: "shop store ware",
    Role.MOVER: """npc.* animal.* enem.* entit.* spawn.* player.* hero(es)? character actor monster
        mob boss zombie cow chicken""",
    Role.SPAWN: "player hero spawn.*",
    Role.TRIGGER: """trigger sensor event exit entrance enter door portal teleport.* warp
        transition checkpoint goal interact.* dialog.* ladder stair climb.*""",
    Role.ZONE: "zone area region room camera start finish end sign path waypoint route sound music",
    Role.HAZARD: "spike trap hazard lava damage death kill.* danger pit",
    Role.SCENERY: """tree rock stone fence house building furniture prop object water cliff hill
        mountain bush(es)? crate""",
    Role.GROUND: "ground floor terrain land level main world sol suelo chao boden земля пол",
    Role.SURFACE: "grass mud swamp marsh sand snow ice puddle forest road bridge carpet river cost",
}
"""Regexes for each role. Each matches a whole word, without accents, plus an optional "s"."""
PATTERNS = {role: re.compile(f"({'|'.join(words.split())})s?") for role, words in WORDS.items()}
WHOLE_NAMES = {
    Role.COLLISION: re.compile("solids?"),
    Role.WALL: re.compile("borders?|bounds|boundar(y|ies)"),
}
"""Patterns that must match the entire name: "Border" is a wall, but "Pond border" is not."""
WHOLE_LABELS = {"top": Role.OVERHEAD, **dict.fromkeys(("void", "blank", "empty"), Role.OPEN)}
"""Like `WHOLE_NAMES`, but only for the name or class of a single tile or object."""
NEGATIONS = ("no", "non", "not")
OPPOSITES = {Role.COLLISION: Role.OPEN, Role.WALL: Role.OPEN, Role.OPEN: Role.COLLISION}
"""The role that a word has after a negation, as in "no collision"."""
BLOCKING = frozenset({Role.COLLISION, Role.WALL})
NOT_WALLS = frozenset({Role.PICKUP, Role.MOVER, Role.TRIGGER, Role.HAZARD})
"""Things with these roles have collision shapes for other purposes than blocking."""
NOT_IN_THE_WAY = frozenset({Role.ART, Role.OVERHEAD, Role.OPEN})
NOT_STATIC = frozenset({Role.PICKUP, Role.MOVER})
FROM_ANY_WORD = BLOCKING | {Role.OPEN, Role.ART, Role.SCENERY, Role.GROUND, Role.SURFACE}
"""Roles that any word of a name can give. The others come from its last noun."""
MODIFIERS = {
    Role.OVERHEAD: re.compile("above|over|overhead"),
    Role.MOVER: re.compile("moving|movable"),
}
"""Adjectives and prepositions, which give their role from anywhere in a name."""
CATEGORY = re.compile("(npc|animal|enem|entit|spawn|player|coin|item|pickup|trigger|portal).*")
"""A first word that gives the kind of thing named, as in "enemy_bat"."""
SUFFIX = re.compile(
    "(left|right|up|down|top|bottom|north|south|east|west|start|point|pos|position"
    "|layer|tile|object|sprite|rect|box)s?|[a-z]"
)
"""A last word that can be dropped, as in "wall_left" and "Coin layer"."""
UNAMBIGUOUS_WALL = re.compile("(wall|blocker|obstacle|barrier)s?")
"""A last word that still means a wall after another: "stone wall", unlike "city block"."""

BLOCKS_WHEN = {
    **dict.fromkeys(("solid", "collides", "collide", "collision", "collidable", "collider"), True),
    **dict.fromkeys(("block", "blocks", "blocked", "blocking", "blocker", "blockers"), True),
    **dict.fromkeys(("wall", "obstacle", "impassable", "unwalkable"), True),
    **dict.fromkeys(("walkable", "passable"), False),
}
"""For each property name, the truth value that means "blocks"."""
SIDES = re.compile("[lrtb]{1,4}")  # As in blockers="lr": the sides that stop a body.
PROPERTY_PREFIXES = ("is", "has")
TRUTHS = {
    **dict.fromkeys(("true", "yes", "1", "1.0"), True),
    **dict.fromkeys(("false", "no", "0", "0.0"), False),
}


@lru_cache(CACHED_NAMES)
def words_of(name: str) -> tuple[str, ...]:
    """Splits a name into lower-case words without accents or digits.

    >>> words_of("houseWalls_2")
    ('house', 'walls')
    """
    name = re.sub("[&+]", " and ", name[:LONGEST_NAME])
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|[A-Z]{2})", " ", name)
    letters = (c for c in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W\d_]+", "".join(letters).casefold()))


@lru_cache(CACHED_NAMES)
def roles_of(name: str) -> Roles:
    """The roles of a name or class.

    The last noun usually says what a thing is: "Shop walls" are walls and not a shop, and a "Boss
    room" is a zone and not a character.
    """
    words = _without_suffixes(words_of(name))
    if not words:
        return frozenset()
    each = [_roles_of_word(*pair) for pair in zip(words, ("", *words), strict=False)]
    roles = {*each[-1], *(role for some in each for role in some if role in FROM_ANY_WORD)}
    roles |= {role for role, whole in WHOLE_NAMES.items() if whole.fullmatch(" ".join(words))}
    roles |= {role for role, pattern in MODIFIERS.items() if any(map(pattern.fullmatch, words))}
    if CATEGORY.fullmatch(words[0]) and not each[-1] & {*BLOCKING, Role.SCENERY, Role.ZONE}:
        roles |= each[0] - {Role.SPAWN}
    if Role.GROUND in roles:  # A layer "Above ground" holds things on the ground, not roofs.
        roles.discard(Role.OVERHEAD)
    if roles & BLOCKING:
        roles = _refine_wall_roles(roles, words, each)
    return frozenset(roles)


def _refine_wall_roles(roles: set[Role], words: tuple[str, ...], each: list[Roles]) -> set[Role]:
    """Adjusts the roles of a name that mixes a blocking word with other words.

    "Wall shadows" and "Below walls" keep their ART role, and so do not block. "Sky temple walls"
    and "Walls and art" lose it. `each` holds the roles of each word.
    """
    if "and" in words:
        return roles - NOT_WALLS - {Role.ART}
    if each[-1] & BLOCKING and len(words) > 2:
        return roles - {Role.ART}
    if Role.COLLISION in each[-1]:  # As in "Coin collisions".
        return roles | each[0] & (NOT_WALLS - {Role.MOVER})
    return roles


@lru_cache(CACHED_NAMES)
def roles_of_label(label: str) -> Roles:
    """The roles of the name or class of a single tile or object.

    This is stricter about walls than `roles_of`: a "wall torch" or a "city block" is not one.
    """
    words, roles = _without_suffixes(words_of(label)), roles_of(label)
    if role := WHOLE_LABELS.get(" ".join(words)):
        return frozenset({role})
    is_qualified = len(words) > 1 and not UNAMBIGUOUS_WALL.fullmatch(words[-1])
    return roles - {Role.WALL} if is_qualified or roles & {Role.ART, Role.MOVER} else roles


def _without_suffixes(words: tuple[str, ...]) -> tuple[str, ...]:
    while len(words) > 1 and SUFFIX.fullmatch(words[-1]):
        words = words[:-1]
    return words


def _roles_of_word(word: str, before: str) -> Roles:
    """`before` is the preceding word, which may negate this one."""
    roles = (role for role, pattern in PATTERNS.items() if pattern.fullmatch(word))
    return frozenset(OPPOSITES.get(role, role) if before in NEGATIONS else role for role in roles)


def may_name_walls(name: str) -> bool:
    """Whether a word ends in "wall" or "collision", as both "stonewalls" and "firewall" do."""
    endings = "wall", "walls", "collision", "collisions"
    return any(word.endswith(endings) for word in words_of(name))


def names_a_border(name: str) -> bool:
    """Whether the entire name is "Border", "Bounds" or the like."""
    return WHOLE_NAMES[Role.WALL].fullmatch(" ".join(words_of(name))) is not None


def names_obstacles(name: str) -> bool:
    """Whether the name starts with "obstacle", in English, Spanish or Portuguese."""
    return name.strip().casefold().startswith(("obstacle", "obstacul"))


def wall_properties(properties: Mapping[str, Any]) -> dict[str, bool | None]:
    """Finds the properties that are about blocking, such as `solid` and `isWalkable`.

    Each maps to True if it means "blocks", and to False if it means "does not block". A property
    like `solid` maps to None if its value is neither true nor false; one like `walkable` is then
    left out.
    """
    found: dict[str, bool | None] = {}
    for name, value in properties.items():
        words = words_of(name)
        word = "".join(words[1:] if words[:1] and words[0] in PROPERTY_PREFIXES else words)
        if word in BLOCKS_WHEN:
            says = _says_yes(value)
            if says is not None:
                found[name] = says is BLOCKS_WHEN[word]
            elif BLOCKS_WHEN[word]:
                found[name] = None
    return found


def _says_yes(value: object) -> bool | None:
    """Like `truth`, but "none" is false and a list of sides such as "lr" is true."""
    if isinstance(value, str) and value.strip().casefold() == "none":
        return False
    return True if SIDES.fullmatch(str(value)) else truth(value)


def is_sensor(name: str, kind: str, properties: Mapping[str, Any]) -> bool:
    """Whether a tile's collision shape is a trigger area, or is marked as not blocking."""
    if said := set(wall_properties(properties).values()) - {None}:
        return True not in said
    return any(word in ("trigger", "sensor") for word in (*words_of(name), *words_of(kind)))


def named_property(properties: Mapping[str, Any], wanted: str) -> Any:
    """The value of the property `wanted`, in any letter case. None if it is missing or empty.

    If several spellings are present, the last wins, since inherited properties come first.
    """
    for name, value in reversed(list(properties.items())):
        if name.strip().casefold() == wanted and value != "":
            return value
    return None


def truth(value: object) -> bool | None:
    """Reads true, yes or 1, and false, no or 0, as values or as text. Anything else is None."""
    return TRUTHS.get(str(value).strip().casefold())

"""What the names and properties in people's maps usually mean. Letter case never matters."""

import re
import unicodedata
from collections.abc import Mapping
from enum import IntEnum, auto
from functools import lru_cache
from typing import Any

CACHED_NAMES = 4096
LONGEST_NAME = 200  # The words after this many characters are not read.


class Role(IntEnum):
    """What a word in the name or class of a layer, tile or object says about it."""

    COLLISION = auto()
    """It is there to stop things."""
    WALL = auto()
    """It stops things, or else it is a picture of something that does."""
    OPEN = auto()
    """It is said to stop nothing."""
    ART = auto()
    OVERHEAD = auto()
    PICKUP = auto()
    SHOP = auto()
    MOVER = auto()
    SPAWN = auto()
    """Where the player starts, which is never a wall."""
    TRIGGER = auto()
    ZONE = auto()
    """A shape that marks out a place. Tiles in a layer of such a name are ordinary."""
    HAZARD = auto()
    SCENERY = auto()
    """Many games block it, by a rule in their code."""
    GROUND = auto()
    """It is walked over in a view from above, and is solid in a view from the side."""
    SURFACE = auto()
    """It is walked over, perhaps at a cost."""


type Roles = frozenset[Role]

# Each pattern matches a whole word, without its accents and with or without a plural "s".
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
PATTERNS = {role: re.compile(f"({'|'.join(words.split())})s?") for role, words in WORDS.items()}
# These count only as the whole of a name: a "Pond border" is art.
WHOLE_NAMES = {
    Role.COLLISION: re.compile("solids?"),
    Role.WALL: re.compile("borders?|bounds|boundar(y|ies)"),
}
WHOLE_LABELS = {"top": Role.OVERHEAD, **dict.fromkeys(("void", "blank", "empty"), Role.OPEN)}
NEGATIONS = ("no", "non", "not")
OPPOSITES = {Role.COLLISION: Role.OPEN, Role.WALL: Role.OPEN, Role.OPEN: Role.COLLISION}
BLOCKING = frozenset({Role.COLLISION, Role.WALL})
# Things of these kinds have hit boxes and bare rectangles for other reasons than to block.
NOT_WALLS = frozenset({Role.PICKUP, Role.MOVER, Role.TRIGGER, Role.HAZARD})
NOT_IN_THE_WAY = frozenset({Role.ART, Role.OVERHEAD, Role.OPEN})
NOT_STATIC = frozenset({Role.PICKUP, Role.MOVER})
# Other roles count only from the last noun of a name.
FROM_ANY_WORD = BLOCKING | {Role.OPEN, Role.ART, Role.SCENERY, Role.GROUND, Role.SURFACE}
MODIFIERS = {
    Role.OVERHEAD: re.compile("above|over|overhead"),
    Role.MOVER: re.compile("moving|movable"),
}
# Words that come first to say what kind of thing follows, as in "enemy_bat".
CATEGORY = re.compile("(npc|animal|enem|entit|spawn|player|coin|item|pickup|trigger|portal).*")
# Words that come last and change nothing, as in "wall_left" and "Coin layer".
SUFFIX = re.compile(
    "(left|right|up|down|top|bottom|north|south|east|west|start|point|pos|position"
    "|layer|tile|object|sprite|rect|box)s?|[a-z]"
)
UNAMBIGUOUS_WALL = re.compile("(wall|blocker|obstacle|barrier)s?")

# Whether each property blocks when it is true, or when it is false.
BLOCKS_WHEN = {
    **dict.fromkeys(("solid", "collides", "collide", "collision", "collidable", "collider"), True),
    **dict.fromkeys(("block", "blocks", "blocked", "blocking", "blocker", "blockers"), True),
    **dict.fromkeys(("wall", "obstacle", "impassable", "unwalkable"), True),
    **dict.fromkeys(("walkable", "passable"), False),
}
SIDES = re.compile("[lrtb]{1,4}")  # As in blockers="lr": the sides that stop a body.
PROPERTY_PREFIXES = ("is", "has")
TRUTHS = {
    **dict.fromkeys(("true", "yes", "1", "1.0"), True),
    **dict.fromkeys(("false", "no", "0", "0.0"), False),
}


@lru_cache(CACHED_NAMES)
def words_of(name: str) -> tuple[str, ...]:
    """The words of "houseWalls_2" are "house" and "walls"."""
    name = re.sub("[&+]", " and ", name[:LONGEST_NAME])
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|[A-Z]{2})", " ", name)
    letters = (c for c in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W\d_]+", "".join(letters).casefold()))


@lru_cache(CACHED_NAMES)
def roles_of(name: str) -> Roles:
    """The last noun says what a thing is, so "Shop walls" are walls and a "Boss room" is a room."""
    words = _without_suffixes(words_of(name))
    if not words:
        return frozenset()
    each = [_roles_of_word(*pair) for pair in zip(words, ("", *words), strict=False)]
    roles = {*each[-1], *(role for some in each for role in some if role in FROM_ANY_WORD)}
    roles |= {role for role, whole in WHOLE_NAMES.items() if whole.fullmatch(" ".join(words))}
    roles |= {role for role, pattern in MODIFIERS.items() if any(map(pattern.fullmatch, words))}
    if CATEGORY.fullmatch(words[0]) and not each[-1] & {*BLOCKING, Role.SCENERY, Role.ZONE}:
        roles |= each[0] - {Role.SPAWN}
    if Role.GROUND in roles:  # What is "Above ground" stands on it.
        roles.discard(Role.OVERHEAD)
    if roles & BLOCKING:
        roles = _refine_wall_roles(roles, words, each)
    return frozenset(roles)


def _refine_wall_roles(roles: set[Role], words: tuple[str, ...], each: list[Roles]) -> set[Role]:
    """Unlike "Wall shadows" or "Below walls", "Sky temple walls" and "Walls and art" are walls."""
    if "and" in words:
        return roles - NOT_WALLS - {Role.ART}
    if each[-1] & BLOCKING and len(words) > 2:
        return roles - {Role.ART}
    if Role.COLLISION in each[-1]:  # As in "Coin collisions".
        return roles | each[0] & (NOT_WALLS - {Role.MOVER})
    return roles


@lru_cache(CACHED_NAMES)
def roles_of_label(label: str) -> Roles:
    """For the name or class of one tile or object. A "wall torch" or a "city block" is no wall."""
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
    roles = (role for role, pattern in PATTERNS.items() if pattern.fullmatch(word))
    return frozenset(OPPOSITES.get(role, role) if before in NEGATIONS else role for role in roles)


def may_name_walls(name: str) -> bool:
    """With no break between its words, "stonewalls" cannot be told from "firewall"."""
    return any(
        word.endswith(("wall", "walls", "collision", "collisions")) for word in words_of(name)
    )


def names_a_border(name: str) -> bool:
    return WHOLE_NAMES[Role.WALL].fullmatch(" ".join(words_of(name))) is not None


def names_obstacles(name: str) -> bool:
    return name.strip().casefold().startswith(("obstacle", "obstacul"))


def wall_properties(properties: Mapping[str, Any]) -> dict[str, bool | None]:
    """Whether each property that speaks of blocking says that it blocks. None if it is unclear."""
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
    if isinstance(value, str) and value.strip().casefold() == "none":
        return False
    return True if SIDES.fullmatch(str(value)) else truth(value)


def is_sensor(name: str, kind: str, properties: Mapping[str, Any]) -> bool:
    """Whether one of a tile's collision shapes is marked as stopping nothing."""
    if said := set(wall_properties(properties).values()) - {None}:
        return True not in said
    return any(word in ("trigger", "sensor") for word in (*words_of(name), *words_of(kind)))


def named_property(properties: Mapping[str, Any], wanted: str) -> Any:
    """Its value, whatever the letter case of its name. None if it is missing or empty."""
    for name, value in reversed(list(properties.items())):
        if name.strip().casefold() == wanted and value != "":
            return value
    return None


def truth(value: object) -> bool | None:
    return TRUTHS.get(str(value).strip().casefold())

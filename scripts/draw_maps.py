"""Writes the dungeon, meadow and highlands maps, and their tilesets, from the plans below."""

import draw_dungeon as indoor
from draw_art import AROUND, SIDE, patch_masks, rng
from tiled_writer import Plan, write_tileset

# t torch, b banner, I pillar, o barrel, x bones, ~ ooze, = carpet; A to E doors; 1 and 2 portals;
# @ the player, e enemies, * gems.
DUNGEON = """
##################################
##t##b##t#####t####t#####t##b##t##
#oo.......##1.......*##.e......e.#
#o..====..##..I....I.##...I..I...#
#...=@==..A...........B....e...*.#
#...====..A....~~~....B..x.......#
#.........##..~~~~~..##...I..I...#
#.......x.##..I~~~.I.##.e......eo#
####..######.........######CC#####
####..########t#..#t#######..#####
#t#b..b#t#######..#######t#..#t###
#........####b#....#b###........o#
#.~~..I...................e..~~..#
#~~~~..........I..I.........~~~~.#
#.~~~.I..###..........##.I...~~..#
#..~.....######t#DD#t###.........#
#.....x..###oo.......x##.I..x..I.#
#2..*...o###o...*.....E........e.#
#......oo###2.........E...*.....1#
##################################
"""
# T trees, o rocks, f flowers, w water, m mud, r road, B bridges;
# e caves, K the keep, ! towers.
MEADOW = """
TTTTTTTTTTTwwTTTTTTTTT
TT..f......ww....f..TT
T.........rBBr.......T
Ter...o....ww..mm....T
T.....!....ww.mmmm...T
T..f..o..!.www.mm..rrT
T.....!.....ww...rrrKT
T..mm.o.....ww.!...rrT
T.mmmm.....www.o.....T
Termm...!..ww..!.....T
T.........rBBr.....f.T
TT..f......ww.......TT
TTTTTTTTTTTwwTTTTTTTTT
"""
# By tile id: plain, meadow, forest, hills, mountain, water, road, bridge.
HEX_MARKS = ".,FhMwrB"
HIGHLANDS = """
MMhFF..ww.,FFhMM
MhFF.,.w...FFhhM
hF....,ww.h..F.h
F..,rrrBrr..g..F
..a.r.Fw.rF...,.
,..r.FFww.r.o...
rrrrk.hFww.rrrrr
..,r.hh.w.Fr.o..
..k.r..,ww.rF.,.
F...r.F.w.r..h..
FF,..rrrBrr.hhF.
hFFh...ww..FhMhF
MMhFF.www,FFhMMM
"""
TROOPS = {"k": "knight", "a": "archer", "o": "orc", "g": "goblin"}
BRIDGE, FIRST_WATER, FIRST_ROAD, FIRST_MUD = 13, 48, 96, 144


def patches(plan, marks, first_id):
    """For each marked cell, the tile that joins up with its neighbours."""
    masks, ids = patch_masks(), {}
    for x, y in plan.cells(marks):
        joins = [plan.marks.get((x + dx, y + dy), marks[0]) in marks for dx, dy in AROUND]
        for corner in (1, 3, 5, 7):
            joins[corner] &= joins[corner - 1] and joins[(corner + 1) % 8]
        ids[x, y] = first_id + masks.index(sum(bit << n for n, bit in enumerate(joins)))
    return ids


def scattered(plan, ids_by_mark):
    return {cell: rng.choice(ids_by_mark[plan.marks[cell]]) for cell in plan.cells(ids_by_mark)}


def middle(cell):
    return {"x": cell[0] * SIDE + SIDE // 2, "y": cell[1] * SIDE + SIDE // 2}


def points(plan, layer, classes):
    group = plan.group(layer)
    for cell in plan.cells(classes):
        plan.thing(group, type=classes[plan.marks[cell]], **middle(cell))


def dungeon_walls(plan):
    walls = set(plan.cells("#tb"))
    faces = {(x, y) for x, y in walls if (x, y + 1) in plan.marks and (x, y + 1) not in walls}
    lit = plan.marks.keys() - walls | faces
    ids = {}
    for x, y in walls - faces:
        rims = [(x + dx, y + dy) in lit for dx, dy in AROUND[::2]]
        rims[1] = False  # A face brings its own rim.
        ids[x, y] = indoor.TOPS + sum(rim << bit for bit, rim in enumerate(rims))
    kinds = {"#": indoor.FACE, "t": indoor.TORCH, "b": indoor.BANNER}
    return ids | {cell: kinds[plan.marks[cell]] for cell in faces}


def dungeon():
    write_tileset("dungeon", SIDE, {id: {"solid": True} for id in (indoor.BARREL, indoor.PILLAR)})
    plan = Plan(DUNGEON, "dungeon", SIDE)
    plan.tiles("Floor", {cell: rng.choice([0] * 7 + [1, 1, indoor.CRACKED]) for cell in plan.marks})
    plan.tiles("Carpet", patches(plan, "=@", indoor.CARPETS))
    plan.tiles("Ooze", patches(plan, "~", indoor.OOZES), cost=3.0)
    props = {"x": indoor.BONES, "o": indoor.BARREL, "I": indoor.PILLAR}
    props |= {"1": indoor.PORTALS, "2": indoor.PORTALS + 1}
    plan.tiles("Props", {cell: props[plan.marks[cell]] for cell in plan.cells(props)})
    plan.tiles("Walls", dungeon_walls(plan))
    passages = plan.group("Passages")
    doors = {"A": "gate", "B": "barracks", "C": "stairs", "D": "vault", "E": "cellar"}
    for mark, name in doors.items():
        (left, top), (right, bottom) = plan.cells(mark)
        box = {"x": left, "y": top, "width": right - left + 1, "height": bottom - top + 1}
        pixels = {key: tiles * SIDE for key, tiles in box.items()}
        plan.thing(passages, {"open": mark in "BC"}, name=name, type="door", **pixels)
    for mark in "12":
        near, far = plan.cells(mark)
        link = {"target": plan.objects + 2, "one_way": False}
        plan.thing(passages, link, type="portal", **middle(near))
        plan.thing(passages, type="exit", **middle(far))
    points(plan, "Spawns", {"@": "player", "e": "enemy"})
    points(plan, "Treasure", {"*": "gem"})
    plan.write("dungeon")


def meadow():
    plan = Plan(MEADOW, "tiles", SIDE)
    plan.tiles("Grass", {cell: rng.randrange(4) for cell in plan.marks})
    plan.tiles("Mud", patches(plan, "m", FIRST_MUD), cost=3.0)
    river = patches(plan, "wB", FIRST_WATER)
    plan.tiles(
        "Water", {cell: river[cell] for cell in plan.cells("w")}, solid=True, terrain="water"
    )
    roads = patches(plan, "reKB", FIRST_ROAD)
    plan.tiles("Roads", roads | dict.fromkeys(plan.cells("B"), BRIDGE))
    plan.tiles("Plants", scattered(plan, {"T": (7, 8, 8), "o": (10,), "f": (4, 5, 6)}))
    points(plan, "Places", {"e": "cave", "K": "keep", "!": "tower"})
    plan.write("meadow")


def highlands():
    kinds = {
        "F": {"cost": 2.0, "terrain": "forest"},
        "h": {"cost": 3.0, "terrain": "hills"},
        "M": {"solid": True, "terrain": "mountain"},
        "w": {"solid": True, "terrain": "water"},
    }
    write_tileset("hexes", 32, {HEX_MARKS.index(mark): kind for mark, kind in kinds.items()})
    layout = {"hexsidelength": 16, "staggeraxis": "y", "staggerindex": "odd"}
    plan = Plan(HIGHLANDS, "hexes", 32, "hexagonal", **layout)
    plan.tiles("Land", {cell: max(HEX_MARKS.find(mark), 0) for cell, mark in plan.marks.items()})
    group = plan.group("Troops")
    for x, y in plan.cells(TROOPS):
        plan.thing(group, type=TROOPS[plan.marks[x, y]], x=32 * x + 16 * (y % 2 + 1), y=24 * y + 16)
    plan.write("highlands")


if __name__ == "__main__":
    dungeon()
    meadow()
    highlands()

"""Maps made by other people."""

import base64
import gzip
import zlib
from compression import zstd

import numpy as np
import pytest
import pytmx

import pathkit as pk
from pathkit.tiled.model.items import GID_BITS
from tests.outside_data import data_files
from tests.tiled import programs
from tests.tiled.builder import load

BROKEN = {"desert_missing_tileset": "desert.tsx: no such file", "json_invalid_tileset": "tileset"}
LACKING_IMAGES = ("desert_missing_image", "b64_zstd")
JSON_FILES = data_files("tiled/**/*.json") + data_files("tiled/**/*.tmj")
FILES = data_files("tiled/**/*.tmx") + [
    each for each in JSON_FILES if b'"layers"' in each.values[0].read_bytes()
]
MAPS = [each for each in FILES if each.values[0].parent.name not in BROKEN]
# How many .tmx files of each collection pytmx 3.32 can open. It fails on the rest, in many ways.
READABLE_BY_PYTMX = {
    "cc_pydew": 1,
    "features": 36,
    "kidscancode": 2,
    "pydew_uzh": 5,
    "pytiled_parser": 12,
    "pytmx": 13,
    "tiled": 50,
    "tuxemon": 12,
}
INFLATERS = {"": bytes, "zlib": zlib.decompress, "gzip": gzip.decompress}


@pytest.mark.parametrize("path", [each for each in FILES if each not in MAPS])
def test_a_broken_map_is_refused_by_name(path):
    with pytest.raises(pk.MapError, match=f"{path.name}: .*{BROKEN[path.parent.name]}"):
        load(path)


def flattened(layers):
    for each in layers:
        yield each
        yield from flattened(each.get("layers", ()))


def exported_tiles(layer):
    """By (x, y), without the empty ones."""
    tiles = {}
    for block in layer.get("chunks", [layer]):
        gids = block["data"]
        if isinstance(gids, str):
            inflate = INFLATERS.get(layer.get("compression", "")) or zstd.decompress
            gids = np.frombuffer(inflate(base64.b64decode(gids)), "<u4")
        tiles |= by_cell(np.reshape(gids, (-1, block["width"])), block["x"], block["y"])
    return tiles


def by_cell(gids, left, top):
    ys, xs = np.nonzero(gids)
    places = zip((xs + left).tolist(), (ys + top).tolist(), strict=True)
    return dict(zip(places, gids[ys, xs].tolist(), strict=True))


@pytest.mark.parametrize("path", MAPS)
def test_tiles_flags_and_objects_agree_with_tileds_export(path, tmp_path):
    source = load(path).source
    if "112" in path.stem:  # Tiled 1.8 predates these features.
        assert source.layers[0].read_gids().ravel().tolist() == list(range(1, 13))
        return
    export = programs.export(path, tmp_path)
    starts = [each["firstgid"] for each in export["tilesets"]]

    def theirs(gid):
        """Tiled renumbers its tilesets as it saves."""
        index = max(n for n, start in enumerate(starts) if start <= gid & GID_BITS)
        return export["tilesets"][index]["name"], (gid & GID_BITS) - starts[index], gid >> 28

    def ours(gid):
        return source.tilesets.tile(gid).tileset.name, source.tilesets.tile(gid).id, gid >> 28

    for layer, expected in zip(source.layers, flattened(export["layers"]), strict=True):
        assert layer.name == expected["name"]
        if layer.kind == "tiles":
            tiles, wanted = (
                by_cell(layer.read_gids(), *source.geometry.tiles.origin),
                exported_tiles(expected),
            )
            assert tiles.keys() == wanted.keys()
            for gid, their_gid in {(gid, wanted[cell]) for cell, gid in tiles.items()}:
                assert ours(gid) == theirs(their_gid)
        for item, wanted in zip(layer.objects, expected.get("objects", ()), strict=True):
            assert (item.name, item.type) == (wanted["name"], wanted["type"] or item.type)
            assert item.id in (0, wanted["id"])
            place = [float(item.element.get(axis, 0)) for axis in "xy"]
            # From old JSON, Tiled leaves a tile object without a size.
            size = (
                item.size
                if item.tile and not wanted["width"]
                else (wanted["width"], wanted["height"])
            )
            assert [*place, *item.size, item.rotation] == pytest.approx(
                [wanted["x"], wanted["y"], *size, wanted["rotation"]]
            )
            assert (item.gid and ours(item.gid)) == (wanted.get("gid", 0) and theirs(wanted["gid"]))
            shapes = {"ellipse", "point", "polygon", "polyline", "text"} & wanted.keys()
            assert shapes <= {item.shape}
            points = wanted.get("polygon", wanted.get("polyline", ()))
            assert item.points == pytest.approx([p[axis] for p in points for axis in "xy"])
            for each in wanted.get("properties", ()):
                if each["type"] not in ("file", "class"):
                    assert item.properties[each["name"]] == each["value"]


def with_costs(source):
    """Most maps mark no walls, so costs make the grid depend on the tiles."""
    return load(source, costs={(lambda item: item.id % 3 == 0 and item.tileset): 2})


def assert_same_level(again, level):
    name = level.source.path
    assert np.array_equal(again.grid.costs, level.grid.costs), name
    assert [(o.name, o.type, o.shape, o.properties) for o in again.objects] == [
        (o.name, o.type, o.shape, o.properties) for o in level.objects
    ], name
    assert np.allclose([o.center for o in again.objects], [o.center for o in level.objects]), name


@pytest.mark.parametrize("path", MAPS)
def test_level_tmx_gives_the_grid_of_its_file(path):
    level = with_costs(path)
    if path.parent.name in LACKING_IMAGES:
        with pytest.raises(pk.MapNotFoundError):
            with_costs(level.tmx)
    else:
        assert_same_level(with_costs(level.tmx), level)


@pytest.mark.parametrize(
    "folder", [each for name in READABLE_BY_PYTMX for each in data_files(f"tiled/{name}")]
)
def test_a_tiledmap_from_pytmx_gives_the_grid_of_its_file(folder):
    compared, refused = 0, {}
    for path in sorted(folder.rglob("*.tmx")):
        try:
            tmx = pytmx.TiledMap(str(path))
        except Exception as error:
            refused[path.relative_to(folder).as_posix()] = repr(error)
        else:
            assert_same_level(with_costs(tmx), with_costs(path))
            compared += 1
    assert compared >= READABLE_BY_PYTMX[folder.name], refused


@pytest.mark.parametrize("path", data_files("tiled/tuxemon/**/*.tmx"))
def test_the_monster_games_walls_take_one_selector(path):
    tmx = pytmx.TiledMap(str(path))
    walls = np.zeros((tmx.height, tmx.width), bool)
    for each in (each for each in tmx.objects if (each.type or "").startswith("collision")):
        edges = each.x, each.y, each.x + each.width, each.y + each.height
        left, top, right, bottom = np.rint(np.maximum(edges, 0) / 16).astype(int)
        walls[top:bottom, left:right] = True
    shut = [gid for gid, p in tmx.tile_properties.items() if not p.get("enter_from", "any")]
    for each in (each for each in tmx.layers if isinstance(each, pytmx.TiledTileLayer)):
        walls |= np.isin(each.data, shut)
    level = pk.load_tmx(path, blocked=lambda item: item.properties.get("enter_from") == "")
    assert np.array_equal(np.isinf(level.grid.costs), walls)


@pytest.mark.parametrize("folder", data_files("tiled/pydew_uzh/data/maps"))
def test_the_farming_game_is_playable(folder):
    forest, town, minigame = (
        pk.load_tmx(folder / f"{name}.tmx") for name in ("forest", "town", "minigame")
    )
    spawn, *entrances = (
        each for each in forest.objects if each.layer == "Player" and each.shape == "point"
    )
    assert entrances
    assert all(pk.connected(forest.grid, spawn.cell, each.cell) for each in entrances)
    assert town.grid.walkable(town.find("spawnpoint").cell)
    assert not [each for each in minigame.wall_objects if each.layer in ("Animals", "NPCs")]


@pytest.mark.parametrize("path", data_files("tiled/kidscancode/**/level1.tmx"))
def test_routes_in_the_zombie_game_keep_clear_of_its_walls(path):
    tmx = pytmx.TiledMap(str(path))
    pixels = np.zeros((tmx.height * 64, tmx.width * 64), bool)
    for wall in (each for each in tmx.objects if each.name == "wall"):
        left, top, right, bottom = (
            max(round(edge), 0)
            for edge in (wall.x, wall.y, wall.x + wall.width, wall.y + wall.height)
        )
        pixels[top:bottom, left:right] = True
    level = pk.load_tmx(path)
    # The game only draws its tile layer "walls". A slip is up to 2 of a cell's 16 pixels.
    by_cell = pixels.reshape(tmx.height * 4, 16, tmx.width * 4, 16)
    walls, blocked = by_cell[:, 3:-3, :, 3:-3].any(axis=(1, 3)), np.isinf(level.grid.costs)
    assert not (walls & ~blocked).any()
    assert not (blocked & ~by_cell.any(axis=(1, 3))).any()
    goals = [level.find("shotgun"), *level.find_all("health"), *level.find_all("zombie")]
    for goal in goals:
        route = pk.find_path(level.grid, level.find("player").cell, goal.cell)
        assert route.found, goal
        assert not any(walls[y, x] for x, y in route)


@pytest.mark.parametrize("path", data_files("tiled/kidscancode/**/tiled1.tmx"))
def test_the_zombie_games_first_map_has_no_walls(path):
    with pytest.raises(pk.UnclearWallsError, match=r"walls=\['Trees'\]"):
        pk.load_tmx(path)
    assert pk.find_path(pk.load_tmx(path, walls=[]).grid, (0, 4), (49, 4)).cost == 49
    assert np.isinf(pk.load_tmx(path, blocked=["Trees"]).grid.costs).sum() == 3

"""Maps made by other people."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
import pytmx

import pathkit as pk
from tests.outside_data import data_files
from tests.tiled.builder import load

# Each refusal, and what a file must hold to deserve it.
EVIDENCE = {
    "'(isometric|staggered|hexagonal|oblique)' maps": 'orientation="(?!orthogonal)',
    "infinite maps": 'infinite="1"',
    "JSON (tileset|template)": r'\.(json|tsj|tj)"',
    "'zstd' compression": '"zstd"',
    "polygons": "<polygon|template=",
    "tile objects": "<object [^>]*(gid|template)=",
    "tileset collision shapes": r'<tile [^>]*>\s*<objectgroup|\.tsx"',
}


def outcome(path):
    try:
        return load(path)
    except pk.MapError as error:
        return str(error)


@pytest.mark.parametrize("path", data_files("tiled/**/*.tmx"))
def test_a_map_loads_or_is_refused_by_name(path):
    result = outcome(path)
    if isinstance(result, pk.Level):
        root = ElementTree.parse(path).getroot()
        assert result.grid.costs.shape == (int(root.get("height")), int(root.get("width")))
        assert (root.get("orientation"), root.get("infinite", "0")) == ("orthogonal", "0")
    elif path.parent.name == "desert_missing_tileset":
        assert "desert.tsx: no such file" in result
    else:
        (feature,) = (each for each in EVIDENCE if re.search(f"{each} .*not supported", result))
        assert re.search(EVIDENCE[feature], path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", data_files("tiled/**/*.json") + data_files("tiled/**/*.tmj"))
def test_json_is_refused_by_name(path):
    with pytest.raises(pk.MapError, match="JSON map is not supported"):
        pk.load_tmx(path)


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
    walls = pixels.reshape(tmx.height, 64, tmx.width, 64).any(axis=(1, 3))
    # The default rules also take the tile layer "walls", which the game only draws.
    walls |= np.array(tmx.get_layer_by_name("walls").data) != 0
    level = pk.load_tmx(path)
    assert np.array_equal(np.isinf(level.grid.costs), walls)
    goals = [level.find("shotgun"), *level.find_all("health"), *level.find_all("zombie")]
    for goal in goals:
        route = pk.find_path(level.grid, level.find("player").cell, goal.cell)
        assert route.found, goal
        assert not any(walls[y, x] for x, y in route)


@pytest.mark.parametrize("path", data_files("tiled/kidscancode/**/tiled1.tmx"))
def test_the_zombie_games_first_map_has_no_walls(path):
    with pytest.warns(pk.NoWallsWarning, match="'Ground', 'Trees'"):
        assert pk.find_path(pk.load_tmx(path).grid, (0, 4), (49, 4)).cost == 49
    assert np.isinf(pk.load_tmx(path, blocked=["Trees"]).grid.costs).sum() == 3

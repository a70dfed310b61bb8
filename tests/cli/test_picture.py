import pygame
import pytest

from pathkit.cli.picture import BACKGROUND, LARGEST_CELL, NO_ROUTE
from pathkit.draw.overlays import ROUTE, START
from pathkit.draw.shading import geometry_of
from tests.tiled.art import GREEN, color_at, painted_tileset
from tests.tiled.builder import OBLIQUE, ORIENTATIONS, label, layer, load, write_map


def cell_colors(*cells):
    picture = pygame.image.load("a.png")
    return [color_at(picture, (x + 0.5) * LARGEST_CELL, (y + 0.5) * LARGEST_CELL) for x, y in cells]


@pytest.mark.parametrize("query", ["0,0 2,0", "-5,7 -3,7 --origin -5,7 --tile-size 10"])
def test_the_picture_shows_the_walls_and_the_route(pathkit, tmp_path, query):
    (tmp_path / "a.txt").write_text(".#..\n....")
    assert pathkit(f"path a.txt {query} --png a.png").status == 0
    *colors, wall = cell_colors((0, 0), (1, 1), (2, 0), (3, 0), (1, 0))
    assert colors == [START, ROUTE, ROUTE, BACKGROUND]
    assert max(wall) < 128


def test_tile_size_shapes_the_picture(pathkit, tmp_path):
    (tmp_path / "a.txt").write_text("...\n...")
    pathkit("path a.txt 0,0 2,0 --png a.png --tile-size 2,1")
    assert pygame.image.load("a.png").get_size() == (3 * LARGEST_CELL, LARGEST_CELL)


def test_with_no_route_the_picture_marks_the_ends(pathkit, tmp_path):
    (tmp_path / "a.txt").write_text(".#.")
    assert pathkit("path a.txt 0,0 2,0 --png a.png").status == 1
    assert cell_colors((0, 0), (2, 0)) == [NO_ROUTE, NO_ROUTE]


@pytest.mark.filterwarnings("default:the picture shows no tiles")
def test_a_tiled_map_shows_its_art_if_it_can(pathkit, tmp_path):
    write_map(tmp_path, layer("Ground", "222 222"), tilesets=painted_tileset(tmp_path))
    line = "path map.tmx 0,0 2,0 --no-defaults --png a.png"
    assert pathkit(line).err == ""
    assert cell_colors((1, 0), (1, 1)) == [ROUTE, GREEN]
    (tmp_path / "art.png").unlink()
    assert "warning: the picture shows no tiles" in pathkit(line).err
    assert cell_colors((1, 0), (1, 1)) == [ROUTE, BACKGROUND]


@pytest.mark.parametrize("layout", [*ORIENTATIONS, OBLIQUE], ids=label)
def test_the_picture_holds_the_whole_map_in_every_orientation(pathkit, tmp_path, layout):
    grid = load(write_map(tmp_path, layer("Walls", "..1 ..."), **layout)).grid
    assert pathkit("path map.tmx 0,0 1,1 --png a.png").status == 0
    picture, (left, top, width, _) = pygame.image.load("a.png"), geometry_of(grid).bounds()
    zoom = picture.get_width() / width
    start, goal, wall = (
        color_at(picture, (x - left) * zoom, (y - top) * zoom)
        for x, y in map(grid.center, ((0, 0), (1, 1), (2, 0)))
    )
    assert (start, goal, max(wall) < 128) == (START, ROUTE, True)


def test_the_picture_has_no_line_across_a_jump(pathkit, tmp_path):
    (tmp_path / "a.txt").write_text(".......")
    pathkit("path a.txt 1,0 5,0 --wrap x --png a.png")
    assert cell_colors((0, 0), (3, 0), (6, 0)) == [ROUTE, BACKGROUND, ROUTE]

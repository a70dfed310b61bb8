import numpy as np
import pygame
import pytest

from pathkit import draw
from pathkit.draw.map_renderer import MapRenderer
from tests.tiled.art import BLACK, BLUE, GREEN, RED, color_at, painted_tileset
from tests.tiled.builder import box, group, layer, load, objects, tag, write_map

LETTERS = {BLACK: ".", RED: "R", GREEN: "G", BLUE: "B"}


@pytest.fixture(params=["no window", "window"], autouse=True)
def display(request):
    """Images are loaded in one way with a window and in another without."""
    if request.param == "window":
        pygame.display.set_mode((1, 1))
    yield
    pygame.display.quit()


def drawn(folder, *layers, tiles=None, size=(48, 32), **view):
    surface = pygame.Surface(size)
    path = write_map(folder, *layers, tilesets=tiles or painted_tileset(folder))
    draw.level(surface, load(path), **view)
    return surface


def letters(surface):
    """The colour in the left half of each cell."""
    return " ".join("".join(LETTERS[color_at(surface, x, y)] for x in (4, 20, 36)) for y in (8, 24))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (layer("A", "12. 111") + layer("B", "... ..2"), "RG. RRG"),
        (layer("A", [[3, 3 | 1 << 31, 0], [0, 0, 0]]), "BR. ..."),
        (layer("A", "111 111", visible=0), "... ..."),
        (
            group("G", group("H", layer("A", "111 111")), visible=0) + layer("B", "2.. ..."),
            "G.. ...",
        ),
        (layer("A", "1.. ...", offsetx=16), ".R. ..."),
        (group("G", layer("A", "1.. ...", offsetx=16), offsetx=16, offsety=16), "... ..R"),
        (objects("O", box(gid=2, y=16), box(gid=1, y=32, visible=0)), ".G. ..."),
        (tag("imagelayer", tag("image", source="art.png"), offsety=16), "... RGB"),
        (tag("imagelayer", tag("image", source="art.png"), offsetx=16, repeatx=1), "BRG ..."),
    ],
    ids=[
        "order",
        "flip",
        "hidden",
        "hidden group",
        "offset",
        "group offset",
        "objects",
        "image",
        "repeat",
    ],
)
def test_layers_are_drawn_as_tiled_draws_them(tmp_path, content, expected):
    assert letters(drawn(tmp_path, content)) == expected


@pytest.mark.parametrize(
    ("children", "options", "expected"),
    [
        ([], {"height": 32}, "RG. RG."),
        ([tag("tileoffset", x=16, y=-16)], {}, ".RG ..."),
        ([], {"trans": "ff0000"}, "... BG."),
    ],
    ids=["tall", "offset", "colour key"],
)
def test_tilesets_are_drawn_as_tiled_draws_them(tmp_path, children, options, expected):
    tiles = painted_tileset(tmp_path, *children, **options)
    under = layer("Under", "... 3..") if "trans" in options else ""
    assert letters(drawn(tmp_path, under, layer("A", "... 12."), tiles=tiles)) == expected


def test_the_opacities_of_a_layer_and_its_group_multiply(tmp_path):
    surface = drawn(tmp_path, group("G", layer("A", "1.. ...", opacity=0.5), opacity=0.5))
    assert color_at(surface, 8, 8) == pytest.approx((64, 0, 0), abs=2)


def test_an_odd_zoom_leaves_no_seams(tmp_path):
    surface = drawn(tmp_path, layer("A", "222 222"), size=(70, 50), zoom=1.3, offset=(-2, -3))
    green = pygame.surfarray.array_green(surface) == 255
    assert green[2:64, 3:45].all()
    assert green.sum() in (62 * 42, 63 * 42)  # pygame and pygame-ce round 62.4 apart.


@pytest.mark.parametrize("zoom", [0.5, 1, 1.3, 3, 20])
def test_scrolling_only_moves_the_picture(tmp_path, zoom):
    tiles = layer("A", np.random.default_rng(0).integers(1, 4, (40, 40)))
    art = painted_tileset(tmp_path)
    level = load(write_map(tmp_path, tiles, tilesets=art, width=40, height=40))
    whole, part = pygame.Surface((200, 200)), pygame.Surface((90, 70))
    corner = round(256 * zoom) - 140  # Patches meet within both views.
    draw.level(whole, level, zoom=zoom, offset=(corner, corner))
    draw.level(part, level, zoom=zoom, offset=(corner + 101, corner + 113))
    pixels = pygame.surfarray.array3d(part)
    assert pixels.any(axis=2).all()
    assert np.array_equal(pixels, pygame.surfarray.array3d(whole)[101:191, 113:183])


def test_only_what_is_in_view_is_painted_and_only_once(tmp_path, monkeypatch):
    tiles = layer("A", np.ones((500, 500)), encoding="zlib")
    art = painted_tileset(tmp_path)
    level = load(write_map(tmp_path, tiles, tilesets=art, width=500, height=500))
    areas, paint = [], MapRenderer.painted
    monkeypatch.setattr(
        MapRenderer, "painted", lambda s, area: areas.append(area) or paint(s, area)
    )
    surface = pygame.Surface((100, 100))
    for frame in range(30):
        zoom = 1 + frame / 30
        draw.level(surface, level, offset=(2570 * zoom + frame, 5130 * zoom), zoom=zoom)
    assert areas == [pygame.Rect(2560, 5120, 256, 256)]
    assert color_at(surface, 99, 99) == RED

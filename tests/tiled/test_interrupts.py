"""Ctrl-C, or an exception from a selector, leaves a level as it was or wholly changed."""

from itertools import count

import numpy as np
import pygame
import pytest
import pytmx

import pathkit as pk
from tests.interrupts import interrupt
from tests.tiled.art import painted_tileset
from tests.tiled.builder import box, layer, load, objects, tag, tile, write_map

# Python reports an interrupt that lands in the clean-up of a generator, and carries on.
pytestmark = pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")


def interrupted(make, action):
    """Yields a new `make()` interrupted at each call, going on past those that Python swallows."""
    misses = 0
    for number in count():
        made = make()
        if interrupt(lambda made=made: action(made), number):
            misses = 0
            yield made
        elif (misses := misses + 1) == 10:
            return


@pytest.fixture
def gated(tmp_path):
    """One door, made of a box on the cell (1, 0) and a line along two edges."""
    line = box(tag("polyline", points="0,0 0,32"), id=2, x=32, name="gate", type="door")
    return write_map(tmp_path, objects("O", box(name="gate", type="door"), line))


@pytest.fixture
def furnished(tmp_path):
    """Its tile 1 is first read after loading, and has a collision shape from a template."""
    (tmp_path / "shape.tx").write_text(tag("template", box(props={"solid": True})))
    shape = objects("", tag("object", id=1, template="shape.tx"))
    tiles = painted_tileset(tmp_path, tile(1, shape, props={"weight": 3}))
    things = objects("O", box(name="wall"), box(id=2, name="wall", x=32), box(id=3, gid=1, y=32))
    return write_map(tmp_path, layer("Ground", "11. .11"), things, tilesets=tiles)


def door_state(level):
    grid, gate = level.grid, level.doors["gate"]
    cells = [(x, y) for y in range(grid.height) for x in range(grid.width)]
    steps = [grid.neighbors(cell) for cell in cells]
    return gate.is_open, gate.obstacle.cells, str(grid), grid.blocked_edges, steps


@pytest.mark.parametrize("has_own_wall", [False, True])
@pytest.mark.parametrize(("before", "change"), [("close", "open"), ("open", "close")])
def test_a_door_moves_entirely_or_not_at_all(gated, before, change, has_own_wall):
    def make():
        level = load(gated)
        getattr(level.doors["gate"], before)()
        if has_own_wall:
            level.grid.block_edge((1, 1), (2, 1))
        return level

    def move(level):
        getattr(level.doors["gate"], change)()

    moved = make()
    move(moved)
    untouched, finished = door_state(make()), door_state(moved)
    states = [door_state(level) for level in interrupted(make, move)]
    assert untouched != finished
    assert len(states) > 5
    assert all(state in (untouched, finished) for state in states)


def tmx_state(level):
    tmx = level.tmx
    images = [image and pygame.image.tobytes(image, "RGBA") for image in tmx.images]
    things = [(each.id, each.x, each.y, each.properties) for each in tmx.objects]
    return tmx.layers[0].data, things, images, pytmx.TiledElement.allow_duplicate_names


def object_state(level):
    return [[(o.id, o.rect) for o in some] for some in (level.objects, level.wall_objects)]


def tile_state(level):
    found = level.source.tilesets.tile(2)
    return found.properties, found.shapes


def picture(level):
    surface = pygame.Surface((48, 32))
    pk.draw.level(surface, level)
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize("read", [tmx_state, object_state, tile_state, picture])
def test_what_is_made_on_first_use_can_be_asked_for_again(furnished, read, monkeypatch):
    monkeypatch.setattr(pytmx.TiledElement, "allow_duplicate_names", True)
    expected = read(load(furnished))
    states = [read(level) for level in interrupted(lambda: load(furnished), read)]
    assert len(states) > 5
    assert all(state == expected for state in states)


def test_a_selector_that_raises_leaves_a_tiledmap_as_it_was(furnished):
    level = load(furnished)
    before = tmx_state(level)
    with pytest.raises(ZeroDivisionError):
        load(level.tmx, blocked=lambda item: 1 / (item.id - 2))
    assert tmx_state(level) == before
    assert np.array_equal(load(level.tmx).grid.costs, level.grid.costs)

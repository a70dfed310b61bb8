"""Searches, ranges, fields, crowds, thin walls and links."""

import numpy as np
import pygame
import pytest

import pathkit as pk
from pathkit import draw
from pathkit.draw.agents import BY_STATE
from pathkit.draw.lines import LINK
from pathkit.draw.overlays import ROUTE, WALL
from tests.draw.test_overlays import WHITE, blank, painted
from tests.grid.test_layouts import LAYOUTS
from tests.tiled.art import BLUE, color_at

VIEW = {"offset": np.array([-90, -30]), "zoom": 1.5}
layouts = pytest.mark.parametrize("layout", LAYOUTS, ids=str)


def grid_in(layout):
    return pk.Grid(5, 5, layout=layout, tile_size=(40, 28), origin=(1, 2))


def on_screen(point):
    return np.rint(np.array(point) * VIEW["zoom"] - VIEW["offset"]).astype(int)


def cells_by_color(surface, grid):
    groups = {}
    for cell in ((x + 1, y + 2) for x, y in np.ndindex(5, 5)):
        if surface.get_rect().collidepoint(*(spot := on_screen(grid.center(cell)))):
            groups.setdefault(color_at(surface, *spot), set()).add(cell)
    return groups


@layouts
def test_a_range_fills_just_its_cells(layout):
    grid, surface = grid_in(layout), blank(700, 600)
    area = pk.reachable(grid, (3, 4), 1.5)
    draw.area(surface, grid, area, color=BLUE, **VIEW)
    assert cells_by_color(surface, grid)[BLUE] == set(area)


@layouts
def test_a_search_shows_its_frontier_and_visited_cells_and_then_its_path(layout):
    grid, surface = grid_in(layout), blank(700, 600)
    search = pk.Search(grid, (3, 4), (5, 6), algorithm="dijkstra")
    search.step(2)
    draw.search(surface, grid, search, **VIEW)
    groups = cells_by_color(surface, grid).values()
    assert set(search.visited) in groups
    assert set(search.frontier) in groups
    search.run()
    draw.search(surface, grid, search, **VIEW)
    assert cells_by_color(surface, grid)[ROUTE] >= set(search.path[1:])


@layouts
def test_a_fields_arrows_point_to_the_next_cell(layout):
    grid, surface = grid_in(layout), blank(700, 600)
    field = pk.flow_field(grid, (3, 4))
    draw.field(surface, grid, field, color="black", **VIEW)
    for cell in grid.neighbors((3, 4)):
        x, y = on_screen(grid.center(cell))
        patch = pygame.surfarray.array3d(surface.subsurface(x - 12, y - 12, 25, 25))
        lean = np.argwhere(patch.max(axis=2) < 128).mean(axis=0) - 12
        way = np.subtract(grid.center((3, 4)), grid.center(cell))
        assert abs((pygame.Vector2(*lean).angle_to(way) + 180) % 360 - 180) < 30


@layouts
def test_a_thin_wall_lies_between_its_cells(layout):
    grid, surface = grid_in(layout), blank(700, 600)
    a, b = (
        (3, 4),
        grid.for_unit(connectivity=6 if grid.connectivity == 6 else 4).neighbors((3, 4))[0],
    )
    grid.block_edge(a, b)
    draw.grid(surface, grid, **VIEW)
    assert color_at(surface, *on_screen(np.add(grid.center(a), grid.center(b)) / 2)) == WALL
    assert set(cells_by_color(surface, grid)) == {WHITE}


def test_a_ledge_points_the_way_that_is_open_and_a_seam_has_a_wall_on_each_side():
    grid, surface = pk.Grid(4, 1, tile_size=40, wrap="x"), blank(160, 40)
    grid.block_edge((1, 0), (2, 0), one_way=True)
    grid.block_edge((3, 0), (0, 0))
    draw.grid(surface, grid)
    walls = [x for x in (0, 40, 73, 80, 87, 120, 159) if color_at(surface, x, 20) == WALL]
    assert walls == [0, 73, 80, 159]


@pytest.mark.parametrize("one_way", [True, False])
def test_a_link_has_an_arrowhead_wherever_it_leads(one_way):
    grid, surface = pk.Grid(6, 1, tile_size=40), blank(240, 40)
    grid.add_link((0, 0), (5, 0), one_way=one_way)
    draw.grid(surface, grid)
    marks = [color_at(surface, *at) == LINK for at in ((120, 20), (192, 24), (48, 24))]
    assert marks == [True, True, not one_way]


def test_a_kept_picture_never_outlives_an_edit_or_a_pan():
    grid = pk.Grid.from_text("#..", tile_size=10)
    for wall, offset, expected in [(0, 0, 10), (1, 0, 20), (1, -5, 25)]:
        grid.block((wall, 0))
        draw.grid(surface := blank(), grid, offset=(offset, 0))
        assert painted(surface)[2] == expected


def test_cells_off_the_grid_are_left_out():
    surface = blank()
    draw.cells(surface, pk.Grid(3, 2, tile_size=10), [(1, 1), (-1, 0), (3, 0)], color="red")
    assert painted(surface) == (10, 10, 20, 20)


def test_a_crowd_in_colours_by_state_with_its_routes():
    crowd, surface = pk.Crowd(pk.Grid(9, 3, tile_size=10)), blank(160, 60)
    crowd.add((15, 25), radius=4)
    crowd.add((15, 5), radius=4, speed=1).go_to((85, 5))
    crowd.update(0.01)
    draw.crowd(surface, crowd, zoom=2, offset=(34, 0), paths=True)
    assert color_at(surface, 0, 50) == BY_STATE["idle"], "its middle is just out of view"
    assert color_at(surface, 100, 10) == BY_STATE["moving"]
    draw.crowd(surface, crowd, zoom=2, color=BLUE)
    assert color_at(surface, 30, 50) == BLUE


def test_nothing_to_draw():
    grid, surface = pk.Grid(3, 2, tile_size=20), blank()
    draw.crowd(surface, pk.Crowd(grid))
    draw.cells(surface, grid, [])
    draw.field(surface, grid, pk.flow_field(grid, (0, 0)), offset=(900, 0))
    assert painted(surface) is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s, g: draw.search(s, g, g), "search must be a Search"),
        (lambda s, g: draw.area(s, g, [(0, 0)]), "area must be an Area"),
        (lambda s, g: draw.area(s, g, pk.reachable(pk.Grid(1, 1), (0, 0))), "another size"),
        (lambda s, g: draw.field(s, g, pk.flow_field(pk.Grid(1, 1), (0, 0))), "another size"),
        (lambda s, g: draw.field(s, None, pk.flow_field(g, (0, 0))), "grid must be a Grid"),
        (lambda s, g: draw.crowd(s, g), "crowd must be a Crowd"),
        (lambda s, g: draw.cells(s, g, (0, 0)), "each of the cells"),
        (lambda s, g: draw.cells(s, g, [], color="blurple"), "color must be"),
        (lambda s, g: draw.path(s, g, [], color=(300, 0, 0)), "color must be"),
        (lambda s, g: draw.path(s, g, None), "cells must be"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(pk.PathkitError, match=message):
        call(blank(), pk.Grid(3, 2))

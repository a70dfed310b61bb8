import numpy as np
import pygame
import pytest
from pathkit.demos.explore import Explore

import pathkit as pk
from tests.tiled.art import color_at, painted_tileset
from tests.tiled.builder import ORIENTATIONS, box, label, layer, objects, write_map

RIVER, BY_THE_HOUSE = (16, 4), (7, 11)
HAT = (0xD8, 0x40, 0x2F)


def test_the_hero_turns_back_to_a_click_and_is_drawn_there(play):
    game, scene = play("explore")
    game.wait(0.7)
    spot = scene.view.center(BY_THE_HOUSE)
    game.click(spot)
    assert game.wait(5, lambda: scene.hero.state == "arrived")
    game.frame()
    assert scene.grid.cell_at(scene.hero.position) == BY_THE_HOUSE
    assert color_at(game.screen, int(spot.x), int(spot.y) - 20) == HAT


def test_a_click_on_the_river_leads_to_the_bank(play):
    game, scene = play("explore")
    game.click(scene.view.center(RIVER))
    assert "No way" in scene.status()
    assert game.wait(10, lambda: scene.hero.state == "blocked")
    assert scene.grid.cell_at(scene.hero.position) == (17, 4)


def test_villagers_keep_to_land_the_boat_to_water_and_the_troll_wades(play):
    game, scene = play("explore")
    agents = [*scene.crowd, *scene.fleet]
    trails = {agent.data: set() for agent in agents}
    game.wait(30, lambda: any(trails[a.data].add(scene.grid.cell_at(a.position)) for a in agents))
    terrains = {name: set(map(scene.grid.terrain_at, cells)) for name, cells in trails.items()}
    assert terrains["boat"] == {"water", "bridge"}
    assert {None, "water"} <= terrains["troll"]
    assert all(map(scene.grid.walkable, trails["farmer"] | trails["baker"] | trails["monk"]))
    assert min(map(len, trails.values())) > 15


def test_g_shades_the_walls_and_clears_them_again(play):
    game, scene = play("explore")
    shades = []
    for _ in range(3):
        shades.append(sum(color_at(game.screen, *map(int, scene.view.center(RIVER)))))
        game.press(pygame.K_g)
    assert shades[1] < shades[0] == shades[2]


@pytest.mark.parametrize("layout", ORIENTATIONS, ids=label)
def test_any_map_with_pan_and_zoom(play, tmp_path, layout):
    walls = np.zeros((12, 10), int)
    walls[4, 2:8] = 2
    layers = layer("Ground", np.ones_like(walls)), layer("Walls", walls)
    options = {"orientation": "orthogonal", "width": 10, "height": 12} | layout
    file = write_map(tmp_path, *layers, tilesets=painted_tileset(tmp_path), **options)
    game, scene = play("explore", file)
    view, goal = scene.view, (5, 7)
    spot, zoom = view.center(goal), view.zoom
    game.point(spot)
    game.post(pygame.MOUSEWHEEL, y=1)
    game.drag((300, 300), (340, 280), pygame.BUTTON_RIGHT)
    assert view.zoom > zoom
    assert view.center(goal).distance_to(spot + pygame.Vector2(40, -20)) < 2
    game.click(view.center(goal))
    assert game.wait(10, lambda: scene.grid.cell_at(scene.hero.position) == goal)


def test_a_large_map_opens_close_up_on_the_hero(play, tmp_path):
    walls = layer("Walls", np.eye(200, dtype=int))
    file = write_map(tmp_path, walls, tilesets=painted_tileset(tmp_path), width=200, height=200)
    _, scene = play("explore", file)
    assert scene.view.to_screen(scene.hero.position).distance_to(scene.stage.center) < 10
    assert scene.view.zoom >= 1


def test_a_map_with_nowhere_to_stand(play, tmp_path):
    walls = layer("Walls", np.ones((2, 2), int))
    file = write_map(tmp_path, walls, tilesets=painted_tileset(tmp_path), width=2, height=2)
    with pytest.raises(pk.UnclearWallsError, match="100% of the cells"):
        play("explore", file)
    with pytest.raises(pk.MapError, match="no open cell"):
        Explore(file, walls=["Walls"])


def test_figures_keep_their_size_on_a_subdivided_map(play, tmp_path):
    walls = objects("Walls", box(x=36, y=20))
    file = write_map(tmp_path, walls, tilesets=painted_tileset(tmp_path), width=9, height=9)
    _, scene = play("explore", file)
    assert (scene.level.subdivide, scene.hero.radius, scene.hero.speed) == (4, 4, 110)

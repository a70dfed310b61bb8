import math

import pygame
import pytest
from pathkit.demos import lab, widgets

import pathkit as pk


def finish(game, scene):
    assert game.wait(20, lambda: all(search.done for search in scene.searches))
    return [search.path for search in scene.searches]


def test_a_lower_w_trades_cost_for_expansions(play):
    best, quick = finish(*play("lab"))
    assert best.cost < quick.cost <= best.cost * quick.bound
    assert quick.expanded < best.expanded


def test_painting_erasing_and_dragging(play):
    game, scene = play("lab")
    at = scene.panes[1].view.center
    game.drag(at((5, 0)), at((5, lab.HEIGHT - 1)))
    assert not any(finish(game, scene))
    game.click(at((5, 1)), pygame.BUTTON_RIGHT)
    assert all((5, 1) in search.path for search in scene.searches)
    game.press(pygame.K_b)
    game.click(at((5, 11)))
    assert scene.grid.costs[11, 5] == lab.MUD
    game.drag(at(scene.ends[0]), at((1, 1)))
    game.drag(at(scene.ends[1]), at((9, 1)))
    assert [path.cost for path in finish(game, scene)] == [8, 8]


def test_pause_and_step(play):
    game, scene = play("lab")
    game.press(pygame.K_SPACE)
    before = scene.searches[0].expanded
    game.wait(1)
    game.press(pygame.K_n)
    assert scene.searches[0].expanded == before + 1


def test_each_side_has_its_own_settings(play):
    game, scene = play("lab")
    left = scene.panes[0]
    before = finish(game, scene)
    game.drag(left.w.track().center, left.w.track().move(50, 0).midright)
    for control in (left.ways, left.corners, left.heuristic):
        game.click(control.rect.center)
    grid = scene.grid.for_unit(connectivity=4, corners="graze")
    expected = pk.find_path(grid, *scene.ends, algorithm="astar", heuristic="euclidean", w=1)
    ours, other = finish(game, scene)
    assert (ours.cost, ours.expanded, other) == (expected.cost, expected.expanded, before[1])


def test_every_algorithm_crosses_a_clear_map_and_mud_refuses_jumps(play):
    game, scene = play("lab")
    left = scene.panes[0]
    for _ in range(2):
        game.click(left.algorithm.rect.center)
    assert (left.search, "cost the same" in left.refusal) == (None, True)
    game.press(pygame.K_c)
    for _ in lab.ALGORITHMS:
        game.click(left.algorithm.rect.center)
        assert finish(game, scene)[0].found, left.algorithm.name


def test_hovering_shows_g_h_and_f(play, monkeypatch):
    game, scene = play("lab")
    finish(game, scene)
    tips = []
    monkeypatch.setattr(widgets, "tip", lambda surface, words, place: tips.append(words))
    game.point(scene.panes[0].view.center((5, 11)))
    h = 17 + math.sqrt(2)
    assert list(map(float, tips[0].split()[1::2])) == pytest.approx([2, h, (2 + h) / 2], abs=0.06)

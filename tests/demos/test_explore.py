"""Plays the demo through its real event loop."""

import sys

import pygame
import pytest
from pathkit.demos import window
from pathkit.demos.explore import BAR, REFUSED, Explore

from pathkit.draw.overlays import ROUTE
from tests.cli.process import python
from tests.tiled.art import color_at

CELL = 32
HERO, FARM, RIVER, BY_THE_HOUSE = (4, 13), (29, 11), (16, 4), (7, 11)
HAT = (0xD8, 0x40, 0x2F)


def middle(cell):
    return cell[0] * CELL + CELL // 2, cell[1] * CELL + CELL // 2


def click(cell, button=1):
    return pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=middle(cell), button=button)


def key(code):
    return pygame.event.Event(pygame.KEYDOWN, key=code)


class Played(Explore):
    """Posts each event after so many frames, and notes where the hero goes."""

    def __init__(self, events):
        super().__init__()
        self.events, self.trail = events, []

    def update(self, dt):
        super().update(dt)
        if event := self.events.get(len(self.trail)):
            pygame.event.post(event)
        self.trail.append(self.grid.cell_at(self.position))


@pytest.fixture
def play(tmp_path):
    def run(frames, events):
        scenes = []

        def make_scene():
            scenes.append(Played(events))
            return scenes[0]

        window.play(make_scene, frames, tmp_path / "last.png")
        return scenes[0], pygame.image.load(tmp_path / "last.png")

    return run


def test_the_hero_turns_back_to_a_click_and_is_drawn_there(play):
    scene, picture = play(200, {40: click(BY_THE_HOUSE)})
    assert scene.trail[0] == HERO
    assert (scene.position, scene.route) == (scene.grid.center(BY_THE_HOUSE), [])
    assert all(map(scene.grid.walkable, scene.trail))
    x, y = middle(BY_THE_HOUSE)
    assert color_at(picture, x, y - 20) == HAT


def test_a_click_on_a_wall_is_refused_and_the_walk_goes_on(play):
    scene, picture = play(3, {0: click(RIVER)})
    assert "in the way" in scene.message
    assert color_at(picture, RIVER[0] * CELL, middle(RIVER)[1]) == REFUSED
    assert color_at(picture, *middle(FARM)) == ROUTE


def test_other_buttons_and_clicks_on_the_bar_do_nothing(play):
    scene, picture = play(4, {0: click(BY_THE_HOUSE, button=3), 1: click((30, 20))})
    assert scene.route[-1] == FARM
    assert color_at(picture, 30 * CELL, 20 * CELL + 16) == BAR


def test_g_shades_the_walls_and_clears_them_again(play):
    plain, shaded, cleared = (
        sum(color_at(play(3, dict.fromkeys(range(presses), key(pygame.K_g)))[1], *middle(RIVER)))
        for presses in range(3)
    )
    assert shaded < plain == cleared


@pytest.mark.parametrize("event", [key(pygame.K_ESCAPE), pygame.event.Event(pygame.QUIT)])
def test_quitting(play, event):
    assert len(play(50, {1: event})[0].trail) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_quietly_saves_a_screenshot_and_says_where(tmp_path):
    result = python(tmp_path, "-m", "pathkit", "demo")
    assert (result.returncode, result.stderr) == (0, "")
    assert "no display" in result.stdout
    assert str(tmp_path / "pathkit-demo.png") in result.stdout
    assert color_at(pygame.image.load(tmp_path / "pathkit-demo.png"), *middle(FARM)) == ROUTE


def test_the_command_takes_a_frame_count_and_a_file(tmp_path):
    result = python(tmp_path, "-m", "pathkit", "demo", "--frames", "1", "--screenshot", "a.png")
    assert str(tmp_path / "a.png") in result.stdout
    x, y = middle(HERO)
    assert color_at(pygame.image.load(tmp_path / "a.png"), x, y - 20) == HAT

"""The menu, the window and the command."""

import ast
import random
import sys
from pathlib import Path

import pygame
import pytest
from pathkit.demos import menu, window
from pathkit.demos.menu import SCENES

from pathkit.cli import demo_command
from pathkit.cli.main import main
from tests.cli.process import python

NAMES = ["menu", *SCENES]


def resize(game, size):
    pygame.display.set_mode(size, pygame.RESIZABLE)
    game.frame()


def test_each_card_opens_its_scene_and_escape_comes_back(play):
    game, cards = play("menu")
    for card, scene in zip(cards.cards, SCENES.values(), strict=True):
        game.click(card.center)
        assert type(game.scene) is scene
        game.press(pygame.K_ESCAPE)
        assert (game.scene, game.is_open) == (cards, True)
    game.press(pygame.K_ESCAPE)
    assert not game.is_open


@pytest.mark.parametrize("keys", [[pygame.K_2], [pygame.K_RIGHT, pygame.K_RETURN]])
def test_the_menu_by_keys(play, keys):
    game, _ = play("menu")
    for key in keys:
        game.press(key)
    assert game.scene.title == "Lab"


@pytest.mark.parametrize("name", NAMES)
def test_controls_stay_in_view_and_apart_at_any_size(play, name):
    game, scene = play(name)
    for size in (window.LEAST_SIZE, (1500, 600)):
        resize(game, size)
        boxes = [scene.stage, *(control.rect for control in scene.controls)]
        assert scene.stage.width == size[0]
        assert all(game.screen.get_rect().contains(box) for box in boxes)
        assert all(len(box.collidelistall(boxes)) == 1 for box in boxes)


def test_a_tiny_window_is_shrunk_and_still_takes_clicks(play):
    game, scene = play("graph")
    resize(game, (400, 280))
    game.click(scene.spots["D"] / 2)
    assert scene.goal == "D"


@pytest.mark.parametrize("name", SCENES)
def test_random_input_crashes_no_scene(play, name):
    game, scene = play(name)
    rng = random.Random(name)
    keys = [getattr(control, "code", pygame.K_UP) for control in scene.controls[1:]]
    keys += [pygame.K_LEFT, pygame.K_RIGHT, pygame.K_DOWN]
    for _ in range(40):
        width, height = game.screen.get_size()
        for _ in range(6):
            pos = rng.randrange(-20, width + 20), rng.randrange(-20, height + 20)
            if scene.controls[0].rect.inflate(800, 200).collidepoint(pos):
                continue  # The way out.
            button = {"pos": pos, "button": rng.choice([1, 1, 1, 2, 3])}
            kind, details = rng.choice(
                [
                    (pygame.MOUSEBUTTONDOWN, button),
                    (pygame.MOUSEBUTTONUP, button),
                    (pygame.MOUSEMOTION, {"pos": pos, "rel": (40, -9), "buttons": (0, 0, 1)}),
                    (pygame.MOUSEWHEEL, {"y": rng.randint(-9, 9)}),
                    (rng.choice([pygame.KEYDOWN, pygame.KEYUP]), {"key": rng.choice(keys)}),
                ]
            )
            game.post(kind, **details)
        game.frame(rng.uniform(0, window.LONGEST_FRAME))
        if rng.random() < 0.1:
            resize(game, (rng.choice([1, 300, 900, 1200]), rng.choice([1, 400, 700])))
    assert game.scene is scene
    assert scene.status()


def test_scenes_import_only_the_public_api():
    public = {"pathkit", "pathkit.draw", "pathkit.graph", "pathkit.puzzle"}
    for file in Path(menu.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("pathkit"):
                names = {f"{node.module}.{each.name}" for each in node.names}
                assert names <= public, file


@pytest.mark.parametrize("name", demo_command.SCENES)
def test_the_command_saves_a_screenshot_of_any_scene(name, tmp_path, capsys):
    assert list(demo_command.SCENES) == NAMES
    assert main(["demo", name, "--frames", "2", "--screenshot", str(tmp_path / "a.png")]) == 0
    assert str(tmp_path / "a.png") in capsys.readouterr().out
    picture = pygame.image.load(tmp_path / "a.png")
    assert picture.get_size() == window.SIZE
    assert len({tuple(picture.get_at((x, x // 2))) for x in range(1000)}) > 4


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("maze", "'maze'"),
        ("lab --map village", "--map is for the scene 'explore'"),
        ("--map nowhere.tmx", "no such file"),
        ("--frames 0", "--frames must be"),
    ],
)
def test_bad_commands(line, message, capsys):
    assert main(["demo", *line.split()]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(("has_display", "title"), [(True, "Demos"), (False, "Explore")])
def test_no_scene_means_the_menu_if_anyone_can_see_it(has_display, title, monkeypatch, tmp_path):
    start, titles = window.start_display, []
    monkeypatch.setattr(window, "start_display", lambda: start() or has_display)
    monkeypatch.setattr(pygame.display, "set_caption", titles.append)
    window.play(None, None, 1, tmp_path / "a.png")
    assert titles == [f"pathkit: {title}"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_quietly_saves_a_screenshot_and_says_where(tmp_path):
    result = python(tmp_path, "-m", "pathkit", "demo")
    assert (result.returncode, result.stderr) == (0, "")
    assert "no display" in result.stdout
    assert str(tmp_path / "pathkit-demo.png") in result.stdout
    assert pygame.image.load(tmp_path / "pathkit-demo.png").get_size() == window.SIZE

import pygame

from pathkit.draw.overlays import ROUTE
from tests.tiled.art import color_at


def test_a_unit_walks_the_path_that_was_shown_and_only_once_a_turn(play):
    game, scene = play("tactics")
    unit, goal, trail = scene.chosen, (6, 3), []
    game.click(scene.view.center((10, 3)))
    assert not unit.has_moved, "that is out of range"
    path = scene.range_of(unit).path_to(goal)
    game.point(scene.view.center(goal))
    assert color_at(game.screen, *map(int, scene.view.center(path[-2]))) == ROUTE
    game.click(scene.view.center(goal))
    game.wait(3, lambda: trail.append(scene.grid.cell_at(unit.agent.position)))
    assert list(dict.fromkeys(trail)) == list(path)
    game.click(scene.view.center(path[-2]))
    assert unit.agent.position == scene.grid.center(goal) == scene.grid.center(unit.cell)


def fight(game, scene, strikes):
    for _ in range(20):
        for unit in scene.side(True) if strikes else ():
            for foe in scene.targets_of(unit)[:1]:
                game.click(scene.view.center(unit.cell))
                game.click(scene.view.center(foe.cell))
        game.press(pygame.K_SPACE)
        assert game.wait(20, lambda: not scene.foes_to_act)
        assert len({unit.agent.position for unit in scene.units}) == len(scene.units)
        if not scene.awaits_player:
            break
    return bool(scene.side(True)), bool(scene.side(False))


def test_a_side_that_never_strikes_is_beaten(play):
    assert fight(*play("tactics"), strikes=False) == (False, True)


def test_a_click_on_a_foe_in_reach_strikes_it(play):
    game, scene = play("tactics")
    foes = len(scene.side(False))
    fight(game, scene, strikes=True)
    assert len(scene.side(False)) < foes

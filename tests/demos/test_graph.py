from itertools import pairwise

import pygame
import pytest
from pathkit.demos.graph import EDGES


@pytest.mark.parametrize(
    ("presses", "name", "route"),
    [(0, "A*", "SBFIG"), (1, "Dijkstra", "SBFIG"), (2, "BFS", "SBEG"), (3, "DFS", "SABCFEDHG")],
)
def test_stepping_to_the_goal(play, presses, name, route):
    game, scene = play("graph")
    for key in [pygame.K_a] * presses + [pygame.K_RIGHT] * 11:
        game.press(key)
    assert (scene.method.name, scene.route()) == (name, list(route))
    assert f"cost of {sum(EDGES[a][b] for a, b in pairwise(route))}," in scene.status()
    game.press(pygame.K_LEFT)
    game.wait(2)
    assert "Found" not in scene.status()


def test_a_star_takes_fewer_steps_than_dijkstra(play):
    game, scene = play("graph")
    guided = len(scene.steps)
    game.press(pygame.K_a)
    assert guided < len(scene.steps)


def test_clicks_set_the_ends_and_it_plays_by_itself(play):
    game, scene = play("graph")
    game.click(scene.spots["D"])
    game.click(scene.spots["I"], pygame.BUTTON_RIGHT)
    game.wait(10)
    assert scene.route() == list("IFED")

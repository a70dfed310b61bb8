import pygame
import pytest
from pathkit.demos.autoplay import Autoplay
from pathkit.demos.window import start_display


@pytest.fixture
def play():
    """Opens a scene, and gives the window and the scene."""

    def open_scene(name, map_file=None):
        game = Autoplay(name, map_file)
        game.frame()
        return game, game.scene

    start_display()
    yield open_scene
    pygame.quit()

"""Draws a crowd."""

import pygame

from pathkit.agents.crowd import Crowd
from pathkit.draw.arguments import Color, checked_color, require
from pathkit.draw.camera import Camera
from pathkit.draw.lines import OUTLINE
from pathkit.grid.geometry import Numbers

BY_STATE = {
    "idle": (190, 190, 200),
    "planning": (255, 214, 64),
    "moving": (80, 170, 255),
    "arrived": (90, 210, 120),
    "blocked": (240, 80, 80),
}
SMALLEST_RADIUS = 2


def crowd(
    surface: pygame.Surface,
    crowd: Crowd,
    *,
    offset: Numbers = (0, 0),
    zoom: float = 1,
    color: Color | None = None,
    paths: bool = False,
) -> None:
    """Draws each agent as a disc, with a line for its heading.

    Args:
        surface: The pygame Surface to draw on.
        crowd: The crowd.
        offset: The (x, y) to subtract after zooming, in the surface's pixels: the camera's place.
        zoom: The surface's pixels to each of the map's.
        color: One colour for all; its alpha is ignored. By default an agent is grey when idle,
            yellow when planning, blue when moving, green on arrival and red when blocked.
        paths: Whether to draw the route ahead of each agent that is in view.

    Raises:
        ArgumentError: `zoom` is not positive, or `color` is not a colour.
        ArgumentTypeError: An argument is of the wrong type.
    """
    require("crowd", crowd, Crowd)
    camera = Camera(surface, offset, zoom)
    colors = BY_STATE if color is None else dict.fromkeys(BY_STATE, checked_color(color)[:3])
    left, top, width, height = camera.view()
    beyond = abs(crowd.positions - (left + width / 2, top + height / 2)) - (width / 2, height / 2)
    gaps = beyond.max(axis=1).tolist()
    seen = [agent for agent, gap in zip(crowd, gaps, strict=True) if gap <= agent.radius]
    for agent in seen if paths else ():
        if len(points := [camera.point(*point) for point in agent.path]) > 1:
            pygame.draw.lines(surface, colors[agent.state], False, points, 2)
    for agent in seen:
        center = camera.point(*agent.position)
        radius = max(agent.radius * camera.zoom, SMALLEST_RADIUS)
        pygame.draw.circle(surface, OUTLINE, center, radius)
        pygame.draw.circle(surface, colors[agent.state], center, radius - 1)
        if heading := pygame.Vector2(agent.velocity):
            pygame.draw.line(surface, OUTLINE, center, center + heading.normalize() * (radius - 1))

"""Draws a crowd."""

import pygame

from pathkit.agents.crowd import Crowd
from pathkit.draw.arguments import Color, checked_color, require
from pathkit.draw.camera import Camera
from pathkit.draw.pen import OUTLINE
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
    """Draws each agent as a disc with its heading, in `color` or else a colour for its state.

    With `paths`, it also draws the route ahead of each agent that is in view.
    """
    require("crowd", crowd, Crowd)
    camera = Camera(surface, offset, zoom)
    inks = BY_STATE if color is None else dict.fromkeys(BY_STATE, checked_color(color)[:3])
    left, top, width, height = camera.view()
    beyond = abs(crowd.positions - (left + width / 2, top + height / 2)) - (width / 2, height / 2)
    gaps = beyond.max(axis=1).tolist()
    seen = [agent for agent, gap in zip(crowd, gaps, strict=True) if gap <= agent.radius]
    for agent in seen if paths else ():
        if len(points := [camera.point(*point) for point in agent.path]) > 1:
            pygame.draw.lines(surface, inks[agent.state], False, points, 2)
    for agent in seen:
        center = camera.point(*agent.position)
        radius = max(agent.radius * camera.zoom, SMALLEST_RADIUS)
        pygame.draw.circle(surface, OUTLINE, center, radius)
        pygame.draw.circle(surface, inks[agent.state], center, radius - 1)
        if heading := pygame.Vector2(agent.velocity):
            pygame.draw.line(surface, OUTLINE, center, center + heading.normalize() * (radius - 1))

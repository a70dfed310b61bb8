"""Click to walk. Villagers patrol, and a boat and a troll each see the map in their own way."""

import math
import random
from pathlib import Path
from typing import Any

import numpy as np
import pygame

import pathkit as pk
from pathkit import draw

from . import widgets
from .scene import Scene
from .view import View

ART_SIDE = 16  # The tile size, in pixels, that the sprites, speeds and radii suit.
SMALLEST_FIGURES = 0.6  # If fitting the map needs smaller sprites, zoom in on the hero.
VILLAGERS = ("farmer", "baker", "monk") * 2


class Explore(Scene):
    title = "Explore"
    summary = "Click to walk, among villagers, a boat and a troll."

    def __init__(self, map_file: Path | None = None, **options: Any) -> None:
        self.shows_grid = widgets.switch("G", "Walls and costs")
        self.shows_routes = widgets.switch("R", "Routes")
        hint = widgets.Control("Click: walk there     Wheel: zoom     Right drag: pan")
        fit = widgets.Button("F", "Reset view", self.arrange)
        super().__init__(self.shows_grid, self.shows_routes, fit, hint)
        self.level = pk.load_tmx(map_file or pk.bundled_map("village"), **options)
        grid = self.grid = self.level.grid
        parts = self.level.subdivide
        self.scale = min(grid.tile_size) * parts / ART_SIDE
        self.view = View(grid, self.scale)
        self.random = random.Random(1)
        self.crowd, self.fleet = pk.Crowd(grid), pk.Crowd(grid)  # Boats pass under people.

        named = self.level.find_all("hero") + self.level.find_all("player")
        land = self.roomiest(grid, [each.cell for each in named])
        if not land:
            raise pk.MapError(f"{map_file} has no open cell; `pathkit inspect` says what blocks")
        self.hero = self.add(self.crowd, "hero", land[0], grid, speed=110)
        places = sorted({each.cell for each in self.level.objects if each.name} & set(land[1:]))
        places = places if len(places) > 2 else self.random.choices(land, k=8)
        for name in VILLAGERS[: len(land) // (20 * parts**2)]:
            stops = map(grid.center, self.random.sample(places, 3))
            self.add(self.crowd, name, self.random.choice(land), grid, speed=45).patrol(stops)
        boat = grid.for_unit(terrain={"water": 1, "bridge": 1}, elsewhere=math.inf)
        self.ply(self.fleet, "boat", boat, [], speed=30)
        if not grid.layout.is_staggered:
            troll = grid.for_unit(size=2 * parts, terrain={"water": 2})
            # On a user's map, the largest region may be the empty space outside the walls.
            near = land[:: len(land) // 5 + 1] if map_file else []
            self.ply(self.crowd, "troll", troll, near, speed=45)
        self.walk_to(land[-1] if map_file else self.level.find("farm").cell)

    def roomiest(self, grid: pk.Grid, starts: list[pk.Cell]) -> list[pk.Cell]:
        """The cells of a large region, outwards from one of `starts` if any is open."""
        starts = [cell for cell in starts if grid.walkable(cell)]
        if not starts and len(cells := np.argwhere(grid.costs < math.inf)[:, ::-1] + grid.origin):
            starts = [tuple(self.random.choice(cells).tolist()) for _ in range(5)]
        areas = [pk.reachable(grid, start, max_cost=200 * self.level.subdivide) for start in starts]
        if not areas:
            return []
        largest = max(areas, key=len)
        return list(largest)

    def add(self, crowd: pk.Crowd, name: str, cell: pk.Cell, grid: pk.Grid, speed: int) -> pk.Agent:
        return crowd.add(grid.center(cell), speed * self.scale, 4 * self.scale, name, grid=grid)

    def ply(
        self, crowd: pk.Crowd, name: str, grid: pk.Grid, near: list[pk.Cell], speed: int
    ) -> None:
        """Sends a unit to and fro between the far ends of where it can go."""
        if len(region := self.roomiest(grid, near)) > 2:
            region = self.roomiest(grid, region[-1:])
            unit = self.add(crowd, name, region[len(region) // 5], grid, speed)
            unit.patrol([grid.center(region[-1]), grid.center(region[0])])

    def walk_to(self, goal: pk.Cell) -> None:
        self.hero.go_to(self.grid.center(goal))
        path = pk.find_path(self.grid, self.grid.cell_at(self.hero.position), goal)
        self.message = (
            f"The cheapest way takes {len(path) - 1} steps and costs {path.cost:.1f}."
            if path
            else "No way leads there, so the hero gets as near as he can."
        )

    def arrange(self) -> None:
        self.view.fit(self.stage)
        if self.view.zoom * self.scale < SMALLEST_FIGURES:
            self.view.pin(self.hero.position, self.stage.center, 2 / self.scale)

    def handle(self, event: pygame.event.Event) -> None:
        self.view.steer(event, self.pointer)
        if widgets.is_click(event) and (cell := self.view.cell_at(event.pos)):
            self.walk_to(cell)

    def update(self, dt: float) -> None:
        self.crowd.update(dt)
        self.fleet.update(dt)

    def status(self) -> str:
        if not (cell := self.view.cell_at(self.pointer)):
            return self.message
        cost = self.grid.costs[cell[1] - self.grid.origin[1], cell[0] - self.grid.origin[0]]
        ground = f"costs {cost:g}" if cost < math.inf else "is blocked"
        return f"{self.message}     Cell {cell} {ground}."

    def draw(self, surface: pygame.Surface) -> None:
        view = self.view
        draw.level(surface, self.level, **view.camera)
        for boat in self.fleet:
            self.draw_under_bridges(surface, boat)
        if self.shows_grid.value:
            draw.grid(surface, self.grid, **view.camera)
        if self.shows_routes.value:
            draw.crowd(surface, self.crowd, paths=True, **view.camera)
            draw.crowd(surface, self.fleet, paths=True, color="white", **view.camera)
        if ahead := [self.grid.cell_at(point) for point in self.hero.path]:
            draw.path(
                surface, self.grid, pk.find_path(self.grid, ahead[0], ahead[-1]), **view.camera
            )
        if cell := view.cell_at(self.pointer):
            view.outline(surface, cell, widgets.TEXT if self.grid.walkable(cell) else widgets.RED)
        for agent in sorted(self.crowd, key=lambda agent: agent.position[1]):
            view.walker(surface, agent.data, agent, self.time)

    def draw_under_bridges(self, surface: pygame.Surface, boat: pk.Agent) -> None:
        self.view.walker(surface, "boat", boat, self.time)
        (x, y), reach = boat.position, ART_SIDE * self.scale
        for cell in self.grid.cells_in((x - reach, y - reach, 2 * reach, 2 * reach)):
            if self.grid.terrain_at(cell) == "bridge":
                corners = self.view.corners(cell)
                surface.set_clip(pygame.Rect(corners[0], corners[2] - corners[0]))
                draw.level(surface, self.level, **self.view.camera)
        surface.set_clip(None)

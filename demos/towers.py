"""Tower defence: towers make the maze, and one that would seal it is refused."""

from dataclasses import dataclass

import pygame
from pygame import Vector2

import pathkit as pk
from pathkit import draw

from . import widgets
from .scene import Scene
from .view import View

PRICE, BOUNTY, WAVES = 10, 3, 8
RANGE, RELOAD, FLASH = 36, 0.8, 0.1
SPAWN_GAP = 0.45
SEALS = "That would seal the way to the keep."


@dataclass
class Tower:
    obstacle: pk.Obstacle
    fired_at: float = -RELOAD
    aim: tuple[float, float] = (0, 0)


class Towers(Scene):
    title = "Towers"
    summary = "Build a maze of towers, and watch the route bend round it."

    def __init__(self) -> None:
        self.shows_field = widgets.switch("F", "Flow field")
        super().__init__(
            widgets.Button("Space", "Next wave", self.send_wave),
            self.shows_field,
            widgets.Button("R", "Restart", self.reset),
            widgets.Control(f"Click: build for {PRICE} gold     Right click: sell"),
        )
        self.reset()

    def reset(self) -> None:
        self.level = pk.load_tmx(pk.bundled_map("meadow"))
        grid = self.grid = self.level.grid
        self.keep = self.level.find("keep").cell
        self.caves = [cave.cell for cave in self.level.find_all("cave")]
        sites = [site.cell for site in self.level.find_all("tower")]
        self.towers = {cell: Tower(grid.add_obstacle(cell)) for cell in sites}
        self.field = pk.flow_field(grid, self.keep)  # It follows the grid's edits by itself.
        self.creeps = pk.Crowd(grid)
        self.gold, self.lives, self.wave, self.waiting, self.next_spawn = 120, 10, 0, 0, 0.0
        self.view = View(grid)
        self.arrange()
        self.send_wave()

    def arrange(self) -> None:
        self.view.fit(self.stage)

    def send_wave(self) -> None:
        if self.wave < WAVES:
            self.wave += 1
            self.waiting += 6 + 2 * self.wave

    @property
    def is_over(self) -> bool:
        return self.lives <= 0 or (self.wave == WAVES and not (self.waiting or len(self.creeps)))

    def objection(self, cell: pk.Cell) -> str:
        """Why no tower can go here, or nothing if one can."""
        starts = self.caves + [self.grid.cell_at(creep.position) for creep in self.creeps]
        if not self.grid.walkable(cell) or cell == self.keep or cell in starts:
            return "Something is there already."
        if pk.would_block(self.grid, cell, starts, self.keep):
            return SEALS
        return "Not enough gold." if self.gold < PRICE else ""

    def handle(self, event: pygame.event.Event) -> None:
        if self.is_over or not (cell := self.view.cell_at(self.pointer)):
            return
        if widgets.is_click(event) and not self.objection(cell):
            self.towers[cell] = Tower(self.grid.add_obstacle(cell))
            self.gold -= PRICE
        elif widgets.is_click(event, pygame.BUTTON_RIGHT) and cell in self.towers:
            self.towers.pop(cell).obstacle.remove()
            self.gold += PRICE

    def update(self, dt: float) -> None:
        if self.is_over:
            return
        if self.waiting and self.time >= self.next_spawn:
            self.waiting, self.next_spawn = self.waiting - 1, self.time + SPAWN_GAP
            cave = self.grid.center(self.caves[self.waiting % len(self.caves)])
            creep = self.creeps.add(cave, speed=28 + 2 * self.wave, radius=4, data=1.0)  # Health.
            creep.go_to(self.grid.center(self.keep))
        self.creeps.update(dt)
        for cell, tower in self.towers.items():
            if self.time >= tower.fired_at + RELOAD:
                self.fire(tower, Vector2(self.grid.center(cell)))
        for creep in self.creeps:
            if self.grid.cell_at(creep.position) == self.keep:
                self.lives -= 1
                self.creeps.remove(creep)

    def fire(self, tower: Tower, site: Vector2) -> None:
        if creep := next((c for c in self.creeps if site.distance_to(c.position) < RANGE), None):
            tower.fired_at, tower.aim = self.time, creep.position
            creep.data -= 1 / (3 + 1.5 * self.wave)
            if creep.data <= 0:
                self.gold += BOUNTY
                self.creeps.remove(creep)

    def status(self) -> str:
        cost = sum(self.field.path_from(cave).cost for cave in self.caves) / len(self.caves)
        score = f"Wave {self.wave} of {WAVES}     Lives {max(self.lives, 0)}     Gold {self.gold}"
        is_lull = not (self.waiting or len(self.creeps) or self.is_over)
        return f"{score}     Route {cost:.1f}" + "     Space sends the next wave." * is_lull

    def draw(self, surface: pygame.Surface) -> None:
        view, grid = self.view, self.grid
        draw.level(surface, self.level, **view.camera)
        if self.shows_field.value:
            draw.field(surface, grid, self.field, **view.camera)
        cell = None if self.is_over else view.cell_at(self.pointer)
        objection = self.objection(cell) if cell else ""
        routes = [self.field.path_from(cave) for cave in self.caves]
        if cell and not objection:
            trial = grid.copy()
            trial.block(cell)
            for route in routes:
                draw.path(surface, grid, route, color="#5a8f4a", **view.camera)
            routes = list(map(pk.flow_field(trial, self.keep).path_from, self.caves))
        for route in routes:
            draw.path(surface, grid, route, **view.camera)
        self.draw_pieces(surface)
        if cell:
            self.draw_site(surface, cell, objection)
        if self.lives <= 0:
            widgets.banner(surface, "The keep has fallen", "Press R to try again.", widgets.RED)
        elif self.is_over:
            widgets.banner(surface, "The keep stands!", "Press R to play again.", widgets.GOLD)

    def draw_pieces(self, surface: pygame.Surface) -> None:
        view = self.view
        buildings = dict.fromkeys(self.towers, "tower") | dict.fromkeys(self.caves, "cave")
        for cell, name in sorted((buildings | {self.keep: "keep"}).items()):
            view.sprite(surface, name, self.grid.center(cell), self.time / 2)
        for creep in self.creeps:
            view.walker(surface, "orc", creep, self.time)
            above = view.to_screen(Vector2(creep.position) - (0, 14))
            widgets.meter(surface, above, 10 * view.zoom, creep.data, widgets.RED)
        for cell, tower in self.towers.items():
            if self.time < tower.fired_at + FLASH:
                crystal, aim = view.center(cell) - (0, 7 * view.zoom), view.to_screen(tower.aim)
                pygame.draw.line(surface, "#c8f8ff", crystal, aim, 3)
                pygame.draw.circle(surface, "white", aim, 2 * view.zoom)

    def draw_site(self, surface: pygame.Surface, cell: pk.Cell, objection: str) -> None:
        view = self.view
        view.outline(surface, cell, widgets.RED if objection else widgets.TEXT, 3)
        if not objection:
            widgets.write(surface, "+", round(18 * view.zoom), center=view.center(cell))
        if cell in self.towers or not objection:
            pygame.draw.circle(surface, widgets.TEXT, view.center(cell), RANGE * view.zoom, 1)
        else:
            widgets.tip(surface, objection, view.center(cell) - (0, 10 * view.zoom), widgets.RED)

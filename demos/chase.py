"""Gather the gems with a horde at your heels. The whole horde shares one flow field."""

import pygame
from pygame import Vector2

import pathkit as pk
from pathkit import draw

from . import sprites, widgets
from .scene import Scene
from .view import View

SPEED, RADIUS = 105, 4
REACH = 34  # Space opens or shuts a door within this many pixels.
BITE, BITE_RANGE = 0.3, 9  # Health lost per second, and the range in pixels.
GEM_HEALTH, GEM_RANGE = 0.25, 12
WAYS = {
    (-1, 0): (pygame.K_LEFT, pygame.K_a),
    (1, 0): (pygame.K_RIGHT, pygame.K_d),
    (0, -1): (pygame.K_UP, pygame.K_w),
    (0, 1): (pygame.K_DOWN, pygame.K_s),
}


class Chase(Scene):
    title = "Chase"
    summary = "Slam doors and dive through portals, a thousand imps behind."

    def __init__(self) -> None:
        self.size = widgets.Choice(
            "H", "Horde: {}", {"150": 150, "1,000": 1000, "30": 30}, self.reset
        )
        self.shows_field = widgets.switch("F", "Flow field")
        super().__init__(
            widgets.Button("Space", "Nearest door", lambda: self.work(self.door_in_reach())),
            self.shows_field,
            self.size,
            widgets.Button("R", "Restart", self.reset),
            widgets.Control("Arrows or WASD: run     Click: work any door"),
        )
        self.held: set[int] = set()
        self.reset()

    def reset(self) -> None:
        self.level = pk.load_tmx(pk.bundled_map("dungeon"))
        self.grid = self.level.grid
        self.portals = {a: b for k in self.grid.links for a, b in ((k.a, k.b), (k.b, k.a))}
        self.player = Vector2(self.level.find("player").center)
        self.gems = [gem.center for gem in self.level.find_all("gem")]
        self.health, self.faces_left, self.is_running = 1.0, False, False
        self.horde = pk.Crowd(self.grid)
        self.horde.add_body(self.player, RADIUS)
        lairs = [list(pk.reachable(self.grid, o.cell, 4)) for o in self.level.find_all("enemy")]
        for number in range(self.size.value):
            turn, lair = divmod(number, len(lairs))
            spot = self.grid.center(lairs[lair][turn % len(lairs[lair])])
            spot = spot[0] + turn % 7 - 3, spot[1] + turn % 5 - 2
            self.horde.add(spot, speed=38 + number % 25, radius=3).chase(self.player)
        self.view = View(self.grid)
        self.arrange()

    def arrange(self) -> None:
        self.view.fit(self.stage)

    def door_in_reach(self) -> pk.Door | None:
        doors = self.level.doors.values()
        return next(
            (d for d in doors if self.player.distance_to(d.objects[0].center) < REACH), None
        )

    def work(self, door: pk.Door | None) -> None:
        if door and not door.is_open:
            door.open()
        elif door and set(door.cells).isdisjoint(self.cells_under(self.player)):
            door.close()

    def cells_under(self, point: Vector2) -> list[tuple[int, int]]:
        return self.grid.cells_in((point.x - RADIUS, point.y - RADIUS, 2 * RADIUS, 2 * RADIUS))

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self.held.add(event.key)
        elif event.type == pygame.KEYUP:
            self.held.discard(event.key)
        elif widgets.is_click(event):
            cell = self.view.cell_at(event.pos)
            self.work(
                next((door for door in self.level.doors.values() if cell in door.cells), None)
            )

    def update(self, dt: float) -> None:
        if self.health <= 0 or not self.gems:
            return
        self.run(dt)
        self.horde.update(dt)
        for gem in [gem for gem in self.gems if self.player.distance_to(gem) < GEM_RANGE]:
            self.gems.remove(gem)
            self.health = min(self.health + GEM_HEALTH, 1)
        if (((self.horde.positions - tuple(self.player)) ** 2).sum(axis=1) < BITE_RANGE**2).any():
            self.health -= BITE * dt

    def run(self, dt: float) -> None:
        way = sum((Vector2(way) for way, keys in WAYS.items() if self.held & {*keys}), Vector2())
        self.is_running = bool(way)
        if not way:
            return
        self.faces_left = way.x < 0 if way.x else self.faces_left
        x, y = self.grid.cell_at(self.player)
        step = way.normalize() * SPEED * dt / float(self.grid.costs[y, x])
        # Move along one axis at a time, so as to slide along walls.
        for part in filter(None, (Vector2(step.x, 0), Vector2(0, step.y))):
            if all(map(self.grid.walkable, self.cells_under(self.player + part))):
                self.player += part
            elif self.grid.walkable(part.normalize() + Vector2(x, y)):  # Caught on a corner.
                self.player.move_towards_ip(self.grid.center((x, y)), step.length())
        if (cell := self.grid.cell_at(self.player)) != (x, y) and cell in self.portals:
            self.player.update(self.grid.center(self.portals[cell]))

    def status(self) -> str:
        return f"Gems left: {len(self.gems)}. They heal. Doors stop the imps, and ooze is slow."

    def draw(self, surface: pygame.Surface) -> None:
        view = self.view
        draw.level(surface, self.level, **view.camera)
        if self.shows_field.value:
            field = pk.flow_field(self.grid, self.grid.cell_at(self.player))
            draw.field(surface, self.grid, field, **view.camera)
        for door in self.level.doors.values():
            for cell in door.cells:
                view.sprite(surface, "doorway" if door.is_open else "door", self.grid.center(cell))
                if door is self.door_in_reach():
                    view.outline(surface, cell, widgets.GOLD)
        for gem in self.gems:
            view.sprite(surface, "gem", gem, self.time / 2)
        imps = self.horde.positions * view.zoom - tuple(view.offset)
        sprites.put_many(surface, "imp", imps, view.zoom, self.time)
        view.sprite(surface, "hero", self.player, self.time * self.is_running, self.faces_left)
        above = view.to_screen(self.player - (0, 16))
        widgets.meter(surface, above, 16 * view.zoom, self.health, widgets.GREEN)
        if not self.gems:
            widgets.banner(
                surface, "All the gems!", "R plays again, H with more imps.", widgets.GOLD
            )
        elif self.health <= 0:
            widgets.banner(surface, "Caught!", "Press R to try again.", widgets.RED)

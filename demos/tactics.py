"""A skirmish on hexagons: movement ranges, path previews and stepwise units."""

from dataclasses import dataclass

import pygame

import pathkit as pk
from pathkit import draw

from . import widgets
from .scene import Scene
from .view import View

# Movement, reach in cells, and damage.
KINDS = {"knight": (4, 1, 3), "archer": (3, 2, 2), "orc": (4, 1, 3), "goblin": (3, 2, 1)}
OURS = ("knight", "archer")
HEALTH = 6
PAUSE = 0.4


@dataclass(eq=False)
class Unit:
    kind: str
    cell: pk.Cell
    agent: pk.Agent
    body: pk.Obstacle
    health: int = HEALTH
    has_moved: bool = False
    has_struck: bool = False


class Tactics(Scene):
    title = "Tactics"
    summary = "Take turns on hexagons, with ranges and path previews."

    def __init__(self) -> None:
        super().__init__(
            widgets.Button("Space", "End turn", self.end_turn),
            widgets.Button("R", "Restart", self.reset),
            widgets.Control("Click: choose a unit, move it, or strike a foe marked red"),
        )
        self.reset()

    def reset(self) -> None:
        self.level = pk.load_tmx(pk.bundled_map("highlands"))
        self.crowd = pk.Crowd(self.level.grid)
        self.grid = self.level.grid.copy()  # For planning: here the units are obstacles.
        self.sky = self.level.grid.for_unit(elsewhere=1)  # For arrows, which nothing stops.
        self.units: list[Unit] = []
        for spawn in self.level.objects:
            agent = self.crowd.add(spawn.center, speed=130, stepwise=True)
            body = self.grid.add_obstacle(spawn.cell)
            self.units.append(Unit(spawn.type, spawn.cell, agent, body))
        self.chosen = self.side(True)[1]
        self.route: list[pk.Cell] = []
        self.foes_to_act: list[Unit] = []
        self.turn, self.busy_until, self.blow = 1, 0.0, ("", (0, 0))
        self.view = View(self.grid, sprite_scale=1.5)
        self.arrange()

    def arrange(self) -> None:
        self.view.fit(self.stage)

    def side(self, is_ours: bool) -> list[Unit]:
        return [unit for unit in self.units if (unit.kind in OURS) == is_ours]

    @property
    def awaits_player(self) -> bool:
        return not (self.route or self.foes_to_act) and bool(self.side(True) and self.side(False))

    def range_of(self, unit: Unit) -> pk.Area:
        points = 0 if unit.has_moved else KINDS[unit.kind][0]
        return pk.reachable(self.grid, unit.cell, points, ignore=unit.body)

    def targets_of(self, unit: Unit) -> list[Unit]:
        reach = pk.reachable(self.sky, unit.cell, 0 if unit.has_struck else KINDS[unit.kind][1])
        return [foe for foe in self.side(unit.kind not in OURS) if foe.cell in reach]

    def move(self, unit: Unit, goal: pk.Cell) -> None:
        self.chosen, self.route = unit, list(self.range_of(unit).path_to(goal))
        unit.cell, unit.has_moved = goal, True
        unit.body.move_to(goal)
        unit.agent.go_to(self.grid.center(self.route[0]))

    def strike(self, unit: Unit, foe: Unit) -> None:
        damage = KINDS[unit.kind][2]
        unit.has_moved = unit.has_struck = True
        foe.health -= damage
        self.blow, self.busy_until = (f"-{damage}", foe.cell), self.time + PAUSE
        if foe.health <= 0:
            self.units.remove(foe)
            self.crowd.remove(foe.agent)
            foe.body.remove()

    def end_turn(self) -> None:
        if self.awaits_player:
            self.foes_to_act = self.side(False)

    def handle(self, event: pygame.event.Event) -> None:
        cell = self.view.cell_at(self.pointer)
        if not (widgets.is_click(event) and cell and self.awaits_player):
            return
        unit = next((unit for unit in self.units if unit.cell == cell), None)
        if unit and unit.kind in OURS:
            self.chosen = unit
        elif unit and unit in self.targets_of(self.chosen):
            self.strike(self.chosen, unit)
        elif cell in self.range_of(self.chosen):
            self.move(self.chosen, cell)

    def update(self, dt: float) -> None:
        self.crowd.update(dt)
        if self.route:
            # A cell at a time, so that it walks just the path that was shown.
            if self.chosen.agent.state == "arrived":
                del self.route[0]
                self.chosen.agent.go_to(self.grid.center((self.route or [self.chosen.cell])[0]))
        elif self.foes_to_act and self.time >= self.busy_until:
            self.play_foe(self.foes_to_act[0])

    def play_foe(self, foe: Unit) -> None:
        if self.side(True) and not foe.has_moved:
            goals, bodies = [unit.cell for unit in self.side(True)], [u.body for u in self.units]
            field = pk.flow_field(self.grid, goals, within=KINDS[foe.kind][1], ignore=bodies)
            self.move(foe, min(self.range_of(foe), key=lambda c: field.distances[c[1], c[0]]))
            return
        if targets := self.targets_of(foe):
            self.strike(foe, min(targets, key=lambda unit: unit.health))
        self.foes_to_act.remove(foe)
        if not self.foes_to_act and self.side(True):
            self.turn, self.chosen = self.turn + 1, self.side(True)[0]
            for unit in self.units:
                unit.has_moved = unit.has_struck = False

    def status(self) -> str:
        if self.foes_to_act:
            return f"Turn {self.turn}. The enemy is moving."
        if all(unit.has_moved and not self.targets_of(unit) for unit in self.side(True)):
            return f"Turn {self.turn}. Everyone has acted: Space ends the turn."
        points, reach, damage = KINDS[self.chosen.kind]
        unit = f"The {self.chosen.kind} moves {points}, reaches {reach} and hits for {damage}."
        return f"Turn {self.turn}. {unit} Forest costs 2, and hills 3."

    def draw(self, surface: pygame.Surface) -> None:
        view = self.view
        draw.level(surface, self.level, **view.camera)
        preview = self.draw_options(surface) if self.awaits_player else None
        for unit in sorted(self.units, key=lambda unit: unit.agent.position[1]):
            feet = view.to_screen(unit.agent.position) + pygame.Vector2(0, 9 * view.zoom)
            color = widgets.BLUE if unit.kind in OURS else widgets.RED
            view.walker(surface, unit.kind, unit.agent, self.time)
            color = widgets.DIM if unit.has_moved and unit.kind in OURS else color
            widgets.meter(surface, feet, 20 * view.zoom, unit.health / HEALTH, color)
        if preview:
            widgets.tip(surface, f"Cost {preview.cost:g}", view.center(preview[-1]) - (0, 16))
        if self.time < self.busy_until:
            rise = 24 * view.zoom - 60 * (self.busy_until - self.time)
            widgets.tip(surface, self.blow[0], view.center(self.blow[1]) - (0, rise), widgets.RED)
        if not self.side(False):
            widgets.banner(surface, "Victory!", "Press R to play again.", widgets.GOLD)
        elif not self.side(True):
            widgets.banner(surface, "Defeat", "Press R to try again.", widgets.RED)

    def draw_options(self, surface: pygame.Surface) -> pk.GridPath | None:
        """Shows what the chosen unit can do. Returns its path to the pointer, if there is one."""
        view, area = self.view, self.range_of(self.chosen)
        draw.area(surface, self.grid, area, color=(215, 235, 255, 85), **view.camera)
        for cell in area:
            view.outline(surface, cell, "#f4fbff")
        targets = [foe.cell for foe in self.targets_of(self.chosen)]
        draw.cells(surface, self.grid, targets, color=(255, 50, 40, 160), **view.camera)
        view.outline(surface, self.chosen.cell, widgets.GOLD, 4)
        goal = view.cell_at(self.pointer)
        if not goal or goal == self.chosen.cell or goal not in area:
            return None
        path = area.path_to(goal)
        draw.path(surface, self.grid, path, **view.camera)
        return path

"""Two searches race on one map that you paint, each with settings of its own."""

import math
from typing import Any

import pygame

import pathkit as pk
from pathkit import draw

from . import widgets
from .scene import Scene
from .view import View

ALGORITHMS = {
    **{"A*": "astar", "Dijkstra": "dijkstra", "Jump points": "jps", "Theta*": "theta"},
    **{"BFS": "bfs", "DFS": "dfs", "IDA*": "ida_star"},
}
UNINFORMED = ("dijkstra", "bfs", "dfs")
HEURISTICS = ("octile", "euclidean", "manhattan", "chebyshev", "zero")
WIDTH, HEIGHT, TILE, MUD = 26, 24, 20, 4
MOST_EXPANDED = 50_000
SIDES = 2
LEGEND = f"Green is the frontier, blue is expanded, and mud costs {MUD}."


class Pane:
    """One side of the race: its controls, and a search on its own view of the shared grid."""

    def __init__(self, lab: Lab) -> None:
        self.lab, self.view = lab, View(lab.grid)
        choice, again = widgets.Choice, lab.rerun
        self.algorithm = choice("", "{}", ALGORITHMS, again)
        self.heuristic = choice("", "h: {}", {name: name for name in HEURISTICS}, again)
        self.ways = choice("", "{} ways", {"8": 8, "4": 4}, again)
        rules = {name: name for name in ("avoid", "graze", "squeeze")}
        self.corners = choice("", "Corners: {}", rules, again)
        self.w = widgets.Slider("w", ("greedy", "Dijkstra"), again)
        self.controls: list[widgets.Control] = [self.algorithm, self.heuristic, self.ways]
        self.controls += [self.corners, self.w]
        self.search: pk.Search | None = None
        self.refusal = ""

    def restart(self) -> None:
        rules: dict[str, Any] = {"connectivity": self.ways.value, "corners": self.corners.value}
        options: dict[str, Any] = {"algorithm": self.algorithm.value, "max_expanded": MOST_EXPANDED}
        is_informed = self.algorithm.value not in UNINFORMED
        self.heuristic.is_enabled = self.w.is_enabled = is_informed
        if is_informed:
            options |= {"heuristic": self.heuristic.value, "w": self.w.value}
        try:
            self.search = pk.Search(self.lab.grid.for_unit(**rules), *self.lab.ends, **options)
        except pk.PathkitError as error:  # Such as jump points on mud.
            self.search, self.refusal = None, str(error).partition(";")[0]
            if self.algorithm.value == "jps":
                self.refusal += ". Erase the mud, or press C."

    def arrange(self, box: pygame.Rect) -> None:
        self.box, inner = box, box.inflate(-12, -12)
        top = widgets.flow(self.controls, inner) + 8
        self.board = pygame.Rect(inner.x, inner.y + top, inner.width, inner.height - top - 56)
        self.view.fit(self.board)

    def draw(self, surface: pygame.Surface, hovered: pk.Cell | None) -> None:
        view, grid = self.view, self.lab.grid
        widgets.panel(surface, self.box)
        for control in self.controls:
            control.draw(surface, self.lab.pointer)
        corner, side = view.to_screen((0, 0)), TILE * view.zoom
        floor = pygame.Rect(corner, (WIDTH * side, HEIGHT * side))
        surface.fill("#f3eedf", floor)
        for x in range(WIDTH):
            surface.fill("#ddd6c2", (floor.x + round(x * side), floor.y, 1, floor.height))
        for y in range(HEIGHT):
            surface.fill("#ddd6c2", (floor.x, floor.y + round(y * side), floor.width, 1))
        draw.grid(surface, grid, **view.camera)
        if self.search:
            draw.search(surface, grid, self.search, **view.camera)
            self.draw_score(surface, self.search)
        else:
            box = pygame.Rect(self.board.x + 6, self.board.bottom + 6, self.board.width - 12, 0)
            widgets.paragraph(surface, self.refusal, box, 19, widgets.RED)
        for cell, letter, color in zip(self.lab.ends, "SG", ("#1f9d55", "#d8402f"), strict=True):
            widgets.disc(surface, color, view.center(cell), round(side * 0.55))
            widgets.write(surface, letter, round(side), "#ffffff", center=view.center(cell))
        if hovered:
            view.outline(surface, hovered, widgets.BACKDROP)
            if self.search and (node := self.search.inspect(hovered)):
                words = f"g {node.g:.1f}    h {node.h:.1f}    f {node.f:.1f}"
                widgets.tip(surface, words, view.center(hovered) - (0, side))

    def draw_score(self, surface: pygame.Surface, search: pk.Search) -> None:
        cost = bound = "..."
        if path := search.path:
            cost = f"{path.cost:.2f}"
            bound = {1: "optimal", math.inf: "none"}.get(path.bound, f"{path.bound:.2f} x")
        elif path is not None:
            cost, bound = "gave up" if path.status == "limit" else "no way", "-"
        figures = {"cost": cost, "expanded": f"{search.expanded:,}", "bound": bound}
        for index, (name, figure) in enumerate(figures.items()):
            x, y = self.box.x + self.box.width * (index + 0.5) / 3, self.box.bottom
            widgets.write(surface, figure, 32, widgets.GOLD, center=(x, y - 40))
            widgets.write(surface, name, 19, widgets.DIM, center=(x, y - 17))


class Lab(Scene):
    title = "Lab"
    summary = "Paint a map, and race two searches across it."

    def __init__(self) -> None:
        self.brush = widgets.Choice("B", "Brush: {}", {"wall": math.inf, "mud": MUD})
        self.playing = widgets.Choice("Space", "{}", {"Pause": True, "Play": False}, self.play_on)
        self.speed = widgets.Choice("V", "Speed: {}", {"brisk": 120, "fast": 2000, "slow": 12})
        super().__init__(
            *(self.playing, widgets.Button("N", "Step", self.step), self.speed),
            *(widgets.Button("R", "Replay", self.restart), self.brush),
            widgets.Button("C", "Clear", self.clear),
            widgets.Control("Drag: paint, or move S and G     Right drag: erase"),
        )
        self.grid = pk.Grid(WIDTH, HEIGHT, tile_size=TILE)
        self.grid.block([(12, y) for y in range(6, 17)] + [(19, y) for y in range(10, 21)])
        self.grid.block([(x, y) for x in range(7, 12) for y in (6, 16)])
        swamp = [
            (x, y) for x in range(WIDTH) for y in range(HEIGHT) if math.dist((x, y), (17, 7)) < 3.7
        ]
        self.grid.set_cost(swamp, MUD)
        self.ends = [(3, 11), (23, 12)]
        self.dragged: int | None = None
        self.stroke: tuple[float, pygame.Vector2] | None = None
        self.panes = [Pane(self) for _ in range(SIDES)]
        self.panes[1].w.value = 0.15
        self.restart()

    @property
    def searches(self) -> list[pk.Search]:
        return [pane.search for pane in self.panes if pane.search]

    def restart(self) -> None:
        self.owed = 0.0
        for pane in self.panes:
            pane.restart()

    def rerun(self) -> None:
        """Once the race is over, a change shows its result at once."""
        was_over = all(search.done for search in self.searches)
        self.restart()
        for search in self.searches if was_over else ():
            search.run()

    def play_on(self) -> None:
        if self.playing.value and all(search.done for search in self.searches):
            self.restart()

    def step(self) -> None:
        self.playing.name = "Play"
        if all(search.done for search in self.searches):
            self.restart()
        for search in self.searches:
            search.step()

    def clear(self) -> None:
        for x in range(WIDTH):
            self.paint([(x, y) for y in range(HEIGHT)], 1)
        self.rerun()

    def paint(self, cells: list[pk.Cell], cost: float) -> None:
        cells = [cell for cell in cells if cost < math.inf or cell not in self.ends]
        self.grid.unblock(cells)
        self.grid.set_cost(cells, cost)

    def cell_at(self, pixel: pygame.Vector2) -> pk.Cell | None:
        return next(filter(None, (pane.view.cell_at(pixel) for pane in self.panes)), None)

    def arrange(self) -> None:
        width = (self.stage.width - 6) / SIDES
        for index, pane in enumerate(self.panes):
            pane.arrange(pygame.Rect(6 + index * width, 6, width - 6, self.stage.height - 12))

    def handle(self, event: pygame.event.Event) -> None:
        if any(control.handle(event) for pane in self.panes for control in pane.controls):
            return
        cell = self.cell_at(self.pointer)
        if event.type == pygame.MOUSEBUTTONUP:
            self.dragged = self.stroke = None
        elif widgets.is_click(event) and cell in self.ends:
            self.dragged = self.ends.index(cell)
        elif cell and (widgets.is_click(event) or widgets.is_click(event, pygame.BUTTON_RIGHT)):
            self.stroke = self.brush.value if widgets.is_click(event) else 1, self.pointer
        if not hasattr(event, "pos"):
            return
        if self.dragged is not None and cell and self.grid.walkable(cell) and cell not in self.ends:
            self.ends[self.dragged] = cell
            self.rerun()
        elif self.stroke:
            cost, last = self.stroke  # A quick drag skips pixels, so fill in from the last.
            trail = range(0, int(last.distance_to(self.pointer)) + 5, 4)
            cells = {self.cell_at(last.move_towards(self.pointer, far)) for far in trail}
            self.paint([cell for cell in cells if cell], cost)
            self.stroke = cost, self.pointer
            self.rerun()

    def update(self, dt: float) -> None:
        if self.playing.value:
            steps, self.owed = divmod(self.owed + self.speed.value * dt, 1)
            for search in self.searches:
                search.step(int(steps))

    def status(self) -> str:
        return f"{LEGEND} Hover for g, h and f = w·g + (1-w)·h."

    def draw(self, surface: pygame.Surface) -> None:
        for pane in self.panes:
            pane.draw(surface, self.cell_at(self.pointer))

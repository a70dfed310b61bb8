"""The 8- and 15-puzzle. Every search gets a slice of each frame, so the window never freezes."""

import random
from typing import Literal

import pygame
from pygame import Vector2

from pathkit import puzzle

from . import widgets
from .scene import Scene

Heuristic = Literal["pattern", "linear_conflict", "manhattan", "misplaced", "zero"]
# Each heuristic's limit on expansions in a comparison. The weak ones use A*, which needs memory.
LIMITS: dict[Heuristic, int] = {
    "pattern": 1_000_000_000,
    "linear_conflict": 30_000_000,
    "manhattan": 30_000_000,
    "misplaced": 200_000,
    "zero": 200_000,
}
SLICE_MS = 6
SLIDE_SPEED = 9  # Cells a second.
# For each key, the offset from the blank to the tile that it slides.
KEYS = {pygame.K_LEFT: (1, 0), pygame.K_RIGHT: (-1, 0), pygame.K_UP: (0, 1), pygame.K_DOWN: (0, -1)}


class Puzzle(Scene):
    title = "Puzzle"
    summary = "Slide the tiles, take a hint, or watch it solve itself."

    def __init__(self) -> None:
        self.size = widgets.Choice("T", "{}-puzzle", {"8": 3, "15": 4}, self.shuffle)
        super().__init__(
            *(self.size, widgets.Button("S", "Shuffle", self.shuffle)),
            widgets.Button("H", "Hint", lambda: self.ask("hint")),
            widgets.Button("Space", "Solve or stop", lambda: self.ask("solve")),
            widgets.Button("C", "Compare heuristics", self.compare),
            widgets.Control("Click or arrows: slide"),
        )
        self.random = random.Random(4)
        self.shuffle()
        self.compare()

    def shuffle(self) -> None:
        side, seed = self.size.value, self.random.getrandbits(32)
        self.board = puzzle.Board.shuffled(side, side, goal="blank-last", seed=seed)
        self.places = self.cells()  # Where each tile is drawn, on its way to its cell.
        self.moves, self.wish = 0, ""
        self.plan: list[int] = []
        self.solver: puzzle.Search | None = None
        self.race: dict[Heuristic, puzzle.Search] = {}

    def cells(self) -> dict[int, Vector2]:
        rows = enumerate(self.board.rows)
        return {tile: Vector2(x, y) for y, row in rows for x, tile in enumerate(row) if tile}

    def ask(self, wish: str) -> None:
        self.wish = "" if wish == self.wish or self.board.solved else wish
        if self.wish and not (self.plan or self.solver):
            self.solver = puzzle.Search(self.board)

    def compare(self) -> None:
        self.raced_after = self.moves
        self.race = {
            name: puzzle.Search(self.board, heuristic=name, max_expanded=limit)
            for name, limit in LIMITS.items()
            if name != "pattern" or self.board.width == 4
        }

    def slide(self, tile: int) -> None:
        self.board, self.moves, self.solver = self.board.slide(tile), self.moves + 1, None
        self.plan = self.plan[1:] if self.plan[:1] == [tile] else []

    def push(self, cell: Vector2) -> None:
        """Slides the tile in a cell, and any that lie between it and the blank."""
        way = cell - self.board.blank
        if cell in self.cells().values() and not (way.x and way.y):
            self.wish = ""
            for _ in range(round(way.length())):
                x, y = way.normalize() + self.board.blank
                self.slide(self.board.rows[round(y)][round(x)])

    def arrange(self) -> None:
        side = min(self.stage.height - 48, self.stage.width * 0.52)
        self.tray = pygame.Rect(24, (self.stage.height - side) / 2, side, side)
        self.sheet = pygame.Rect(
            side + 48, self.tray.y, min(self.stage.width - side - 72, 520), side
        )
        for box in (self.tray, self.sheet):
            box.x += (self.stage.width - self.sheet.right - 24) // 2
        self.inner = self.tray.inflate(-24, -24)

    def handle(self, event: pygame.event.Event) -> None:
        if widgets.is_click(event):
            self.push((self.pointer - self.inner.topleft) // (self.inner.width / self.board.width))
        elif event.type == pygame.KEYDOWN and event.key in KEYS:
            self.push(Vector2(self.board.blank) + KEYS[event.key])

    def update(self, dt: float) -> None:
        running = [search for search in self.race.values() if not search.done]
        if self.solver:
            if self.solver.run(ms=SLICE_MS) and self.solver.path is not None:
                self.plan, self.solver = list(self.solver.path.moves), None
        else:
            for search in running:
                search.run(ms=SLICE_MS / len(running))
        cells = self.cells()
        if self.wish == "solve" and self.plan and self.places == cells:
            self.slide(self.plan[0])
        for tile, cell in cells.items():
            self.places[tile] = self.places[tile].move_towards(cell, SLIDE_SPEED * dt)

    def status(self) -> str:
        if self.board.solved:
            return f"Solved in {self.moves} moves! S shuffles."
        if self.solver:
            return (
                f"Thinking: {self.solver.expanded:,} boards so far. A hard one builds tables, once."
            )
        left = f"The fewest left: {len(self.plan)}." if self.plan else "Put the tiles in order."
        hint = f" Slide the {self.plan[0]}." if self.wish == "hint" and self.plan else ""
        return f"Moves: {self.moves}.  {left}{hint}"

    def draw(self, surface: pygame.Surface) -> None:
        widgets.panel(
            surface, self.tray, "#5c3d27", widgets.GOLD if self.board.solved else "#80552f"
        )
        widgets.panel(surface, self.inner, "#2e1e14")
        side = self.inner.width / self.board.width
        for tile, place in self.places.items():
            box = pygame.Rect(place * side + self.inner.topleft, (side, side)).inflate(-8, -8)
            is_home = self.board.tiles.index(tile) == self.board.goal.tiles.index(tile)
            face, edge = ("#9bd58a", "#55954e") if is_home else ("#f3e2ba", "#bf9f68")
            if self.wish == "hint" and self.plan[:1] == [tile]:
                face, edge = widgets.GOLD, "#c9921c"
            widgets.panel(surface, box, edge)
            box.height -= round(side / 16)
            widgets.panel(surface, box, face)
            widgets.write(surface, str(tile), round(side * 0.6), "#4f3423", center=box.center)
        self.draw_race(surface)

    def draw_race(self, surface: pygame.Surface) -> None:
        widgets.panel(surface, self.sheet)
        box = self.sheet.inflate(-32, -32)
        is_old = self.race and self.raced_after != self.moves
        title = f"Heuristics, as at move {self.raced_after}" if is_old else "Heuristics compared"
        widgets.write(surface, title, 30, topleft=box.topleft)
        words = "Each finds the fewest moves. The better it estimates, the fewer boards it expands."
        widgets.paragraph(surface, words if self.race else "Press C to race them.", box.move(0, 34))
        rows = []
        for name, search in self.race.items():
            path, expanded = search.path, f"{search.expanded:,}"
            moves = f"{path.cost:g}" if path else "..." if path is None else "gave up"
            if name == "pattern" and not (search.expanded or search.done):
                expanded = "building tables"
            color = widgets.GREEN if path else widgets.TEXT if path is None else widgets.DIM
            rows.append(((name.replace("_", " "), expanded, moves), color))
        if rows:
            area = pygame.Rect(box.x, box.y + 92, box.width, 34 * (len(rows) + 1))
            widgets.table(surface, area, ("heuristic", "expanded", "moves"), rows)
        side = min(box.height - 340, 180) // self.board.width
        if side > 16:
            top = box.bottom - side * self.board.width
            widgets.write(surface, "The goal", 20, widgets.DIM, bottomleft=(box.x, top - 6))
            for index, tile in enumerate(self.board.goal.tiles[:-1]):
                y, x = divmod(index, self.board.width)
                cell = pygame.Rect(box.x + x * side, top + y * side, side - 3, side - 3)
                widgets.panel(surface, cell, widgets.RAISED)
                widgets.write(surface, str(tile), side // 2 + 4, center=cell.center)

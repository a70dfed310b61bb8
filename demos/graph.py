"""BFS, DFS, Dijkstra and A* on a small weighted graph, a step at a time."""

import pygame
from pygame import Vector2

from pathkit import graph

from . import widgets
from .scene import Scene

PLACES = {
    **{"S": (0, 3), "A": (2, 0.6), "B": (2.6, 3.2), "C": (1.6, 6), "D": (5, 0)},
    **{"E": (5.4, 2.6), "F": (4.8, 5.4), "H": (8, 0.8), "I": (7.8, 6), "G": (10, 3.4)},
}
ROADS = {
    **{"SA": 8, "SB": 6, "SC": 10, "AB": 6, "AD": 9, "BC": 8, "BE": 15, "BF": 7},
    **{"CF": 7, "DE": 6, "DH": 7, "EF": 7, "EG": 12, "EH": 8, "FI": 7, "HG": 8, "IG": 7},
}
EDGES = {
    node: {road.replace(node, ""): cost for road, cost in ROADS.items() if node in road}
    for node in PLACES
}
RULES = {
    "A*": "A* takes the open node with the least f = g + h. h grows with the straight distance.",
    "Dijkstra": "Dijkstra takes the open node with the least g, the cost so far.",
    "BFS": "Breadth-first takes the oldest open node: the fewest roads, whatever they cost.",
    "DFS": "Depth-first takes the first road on to a new node, and backs up when there is none.",
}
SECONDS_PER_STEP = 0.9
RADIUS = 24
Row = tuple[float, float | None, str | None]
"""A node's g, f and parent."""
Step = tuple[str | None, dict[str, Row], dict[str, Row]]
"""The node just closed, then the open and the closed ones."""


def best_first(start: str, goal: str, is_guided: bool) -> list[Step]:
    heuristic = graph.euclidean_heuristic(EDGES, goal, PLACES) if is_guided else None
    trace = graph.trace(EDGES, start, goal, heuristic=heuristic)
    return [(step.node, dict(step.open), dict(step.closed)) for step in trace]


def traversal(start: str, goal: str, is_deep: bool) -> list[Step]:
    """Builds steps from a traversal's order.

    A node's parent is the first node to list it as a neighbour, or in DFS the last.
    """
    steps: list[Step] = [(None, {start: (0, None, None)}, {})]
    for node in (graph.depth_first if is_deep else graph.breadth_first)(EDGES, start):
        waiting, closed = dict(steps[-1][1]), dict(steps[-1][2])
        closed[node] = waiting.pop(node)
        steps.append((node, waiting, closed))
        if node == goal:
            break
        for other, cost in EDGES[node].items():
            if other not in closed and (is_deep or other not in waiting):
                waiting[other] = closed[node][0] + cost, None, node
    return steps


class Graph(Scene):
    title = "Graph"
    summary = "Step through BFS, DFS, Dijkstra and A*, table and all."

    def __init__(self) -> None:
        self.method = widgets.Choice("A", "Algorithm: {}", RULES, self.restart)
        self.playing = widgets.Choice("Space", "{}", {"Pause": True, "Play": False})
        super().__init__(
            *(self.method, self.playing),
            widgets.Button("Left", "Back", lambda: self.step(-1)),
            widgets.Button("Right", "Step", lambda: self.step(1)),
            widgets.Button("R", "Replay", self.restart),
            widgets.Control("Click: set the goal     Right click: set the start"),
        )
        self.start, self.goal = "S", "G"
        self.restart()

    def restart(self) -> None:
        name = self.method.name
        if name in ("BFS", "DFS"):
            self.steps = traversal(self.start, self.goal, is_deep=name == "DFS")
        else:
            self.steps = best_first(self.start, self.goal, is_guided=name == "A*")
        self.progress = 0.0

    def step(self, by: int) -> None:
        self.playing.name = "Play"
        self.progress = min(max(int(self.progress) + by, 0), len(self.steps) - 1)

    def route(self) -> list[str]:
        """From the start to the node that was just closed."""
        node, _, closed = self.steps[int(self.progress)]
        nodes = []
        while node:
            nodes.append(node)
            node = closed[node][2]
        return nodes[::-1]

    def arrange(self) -> None:
        width = min(self.stage.width * 0.36, 440)
        self.sheet = pygame.Rect(self.stage.width - width - 16, 16, width, self.stage.height - 32)
        room = pygame.Rect(0, 0, self.sheet.x, self.stage.height)
        scale = Vector2(room.width - 120, min(room.height - 130, room.width * 0.7))
        self.spots = {
            node: Vector2((x / 10 - 0.5) * scale.x, (y / 6 - 0.5) * scale.y) + room.center
            for node, (x, y) in PLACES.items()
        }

    def handle(self, event: pygame.event.Event) -> None:
        for node, spot in self.spots.items():
            if spot.distance_to(self.pointer) <= RADIUS:
                if widgets.is_click(event):
                    self.goal = node
                    self.restart()
                elif widgets.is_click(event, pygame.BUTTON_RIGHT):
                    self.start = node
                    self.restart()

    def update(self, dt: float) -> None:
        if self.playing.value:
            self.progress = min(self.progress + dt / SECONDS_PER_STEP, len(self.steps) - 1)

    def status(self) -> str:
        node, _, closed = self.steps[int(self.progress)]
        if node == self.goal:
            route = " - ".join(self.route())
            return f"Found {route}, at a cost of {closed[node][0]:g}, in {len(closed)} steps."
        return self.method.value

    def draw(self, surface: pygame.Surface) -> None:
        current, waiting, closed = self.steps[int(self.progress)]
        known, route = closed | waiting, self.route()
        colors = dict.fromkeys(waiting, widgets.GREEN) | dict.fromkeys(closed, widgets.BLUE)
        colors |= {current: widgets.GOLD} if current else {}
        tree = {frozenset((node, row[2])): node for node, row in known.items()}
        for road, cost in ROADS.items():
            a, b = (self.spots[end] for end in road)
            child = tree.get(frozenset(road), "")
            color = widgets.GOLD if child in route else colors.get(child, widgets.HOVERED)
            side = (b - a).normalize().rotate(90) * (3 if child else 1.5)
            pygame.draw.polygon(surface, color, [a + side, b + side, b - side, a - side])
            widgets.disc(surface, widgets.BACKDROP, (a + b) / 2, 13)
            widgets.write(surface, str(cost), 24, center=(a + b) / 2)
        for node, spot in self.spots.items():
            if role := {self.start: "start", self.goal: "goal"}.get(node):
                widgets.disc(surface, widgets.TEXT, spot, RADIUS + 4)
                widgets.tip(surface, role, spot - (0, RADIUS + 9), widgets.RAISED)
            widgets.disc(surface, colors.get(node, widgets.HOVERED), spot, RADIUS)
            ink = widgets.BACKDROP if node in colors else widgets.TEXT
            widgets.write(surface, node, 34, ink, center=spot + Vector2(0, 1))
        self.draw_table(surface, known, colors)

    def draw_table(
        self, surface: pygame.Surface, known: dict[str, Row], colors: dict[str, str]
    ) -> None:
        widgets.panel(surface, self.sheet)
        box = self.sheet.inflate(-24, -24)
        heading = f"{self.method.name}: step {int(self.progress)} of {len(self.steps) - 1}"
        widgets.write(surface, heading, 30, topleft=box.move(8, 4).topleft)
        rows = []
        for node, (g, f, parent) in known.items():
            state = "open" if colors[node] == widgets.GREEN else "closed"
            estimate = "-" if f is None else f"{f:.1f}"
            rows.append(((node, f"{g:g}", estimate, parent or "-", state), colors[node]))
        rows += [((node, "", "", "", ""), widgets.FADED) for node in PLACES if node not in known]
        area = pygame.Rect(box.x, box.y + 40, box.width, box.height - 40)
        widgets.table(surface, area, ("node", "g", "f", "parent", "list"), rows)

"""Click, and the hero walks there by the cheapest way."""

import pygame

import pathkit as pk
from pathkit import draw

ZOOM = 2
SPEED = 110  # Map pixels a second, on ground that costs 1.
STRIDE = 7  # Map pixels to each frame of the walk.
BAR_HEIGHT = 56
BAR, TEXT, DIM_TEXT = (38, 34, 46), (255, 244, 214), (176, 168, 188)
OPEN, REFUSED = (255, 255, 255), (236, 72, 72)
HELP = "Click: walk there      G: show walls and costs      Esc: quit"
EXCUSES = {"goal_blocked": "Something is in the way there.", "unreachable": "No way leads there."}


class Explore:
    def __init__(self) -> None:
        map_file = pk.bundled_map("village")
        level = pk.load_tmx(map_file)
        self.grid = level.grid
        self.cell_size = round(self.grid.tile_size[0] * ZOOM)
        self.scenery = pygame.Surface(
            (self.grid.width * self.cell_size, self.grid.height * self.cell_size)
        )
        draw.level(self.scenery, level, zoom=ZOOM)
        self.size = self.scenery.get_width(), self.scenery.get_height() + BAR_HEIGHT
        self.sprites = pygame.transform.scale_by(
            pygame.image.load(map_file.with_name("hero.png")), ZOOM
        )
        self.font = pygame.font.Font(None, 24)
        self.shows_grid = False
        self.pointer: tuple[int, int] | None = None
        self.message = ""
        self.position = pygame.Vector2(self.grid.center(level.find("hero").cell))
        self.route: list[tuple[int, int]] = []
        self.walked = 0.0
        self.faces_left = False
        self.walk_to(level.find("farm").cell)

    def walk_to(self, goal: tuple[int, int]) -> None:
        # A step under way is finished first, so that the hero never cuts a corner.
        start = self.route[0] if self.route else self.grid.cell_at(self.position)
        path = pk.find_path(self.grid, start, goal)
        if path:
            self.route = list(path)
            steps = "1 step" if len(path) == 2 else f"{len(path) - 1} steps"
            self.message = f"{steps}, cost {path.cost:.1f}."
        else:
            self.message = EXCUSES[path.status]

    def handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            cell = self.grid.cell_at(pygame.Vector2(event.pos) / ZOOM)
            self.pointer = cell if cell in self.grid else None
            if self.pointer and event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
                self.walk_to(cell)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_g:
            self.shows_grid = not self.shows_grid

    def update(self, dt: float) -> None:
        while self.route and dt > 0:
            x, y = self.route[0]
            target = pygame.Vector2(self.grid.center((x, y)))
            speed = SPEED / self.grid.costs[y, x]
            distance = self.position.distance_to(target)
            if target.x != self.position.x:
                self.faces_left = target.x < self.position.x
            self.position.move_towards_ip(target, speed * dt)
            self.walked += min(distance, speed * dt)
            dt -= distance / speed
            if dt >= 0:
                self.position = target
                self.route.pop(0)

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill(BAR)
        screen.blit(self.scenery, (0, 0))
        if self.shows_grid:
            draw.grid(screen, self.grid, zoom=ZOOM)
        draw.path(screen, self.grid, self.route, zoom=ZOOM)
        if self.pointer:
            box = pygame.Rect(0, 0, self.cell_size, self.cell_size)
            box.topleft = self.pointer[0] * self.cell_size, self.pointer[1] * self.cell_size
            color = OPEN if self.grid.walkable(self.pointer) else REFUSED
            pygame.draw.rect(screen, color, box, width=2, border_radius=6)
        self._draw_hero(screen)
        top = self.scenery.get_height()
        status = f"{self.message} Roads are quick, grass is slower and mud is slowest."
        screen.blit(self.font.render(status, True, TEXT), (14, top + 9))
        screen.blit(self.font.render(HELP, True, DIM_TEXT), (14, top + 32))

    def _draw_hero(self, screen: pygame.Surface) -> None:
        side = self.sprites.get_height()
        frame = int(self.walked / STRIDE) % (self.sprites.get_width() // side) if self.route else 0
        sprite = self.sprites.subsurface((frame * side, 0, side, side))
        sprite = pygame.transform.flip(sprite, self.faces_left, False)
        x, y = self.position * ZOOM
        screen.blit(sprite, (round(x - side / 2), round(y - side * 0.75)))

"""A whole game: 50 enemies chase the mouse through a dungeon, and a click works the gate.

Run it with `python -m pathkit.demos.minimal`. The lines marked "nav" are all the navigation.
"""

import pygame

import pathkit as pk
from pathkit import draw

ZOOM = 2


def main() -> pk.Crowd:
    screen, clock = pygame.display.set_mode((1088, 640)), pygame.time.Clock()
    pygame.display.set_caption("Move the mouse to run. Click to open or shut the gate.")

    level = pk.load_tmx(pk.bundled_map("dungeon"))  # nav
    crowd, gate = pk.Crowd(level.grid), level.doors["gate"]  # nav
    player = crowd.add(level.find("player").center, speed=110, radius=5)  # nav
    for spawn in (level.find_all("enemy") * 50)[:50]:  # nav
        crowd.add(spawn.center, speed=60, radius=4).chase(player)  # nav

    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return crowd
            if event.type == pygame.MOUSEMOTION:
                player.go_to(pygame.Vector2(event.pos) / ZOOM)  # nav
            elif event.type == pygame.MOUSEBUTTONDOWN:
                gate.close() if gate.is_open else gate.open()  # nav
        crowd.update(clock.tick(60) / 1000)  # nav

        draw.level(screen, level, zoom=ZOOM)
        shut = [cell for door in level.doors.values() if not door.is_open for cell in door.cells]
        draw.cells(screen, level.grid, shut, color="peru", zoom=ZOOM)
        draw.crowd(screen, crowd, color="tomato", zoom=ZOOM)
        pygame.draw.circle(screen, "gold", pygame.Vector2(player.position) * ZOOM, 5 * ZOOM)
        pygame.display.flip()


if __name__ == "__main__":
    main()

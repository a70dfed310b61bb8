import inspect

import pygame
from pathkit.demos import chase, minimal

import pathkit as pk


def test_the_player_runs_to_the_gate_and_works_it(play):
    game, scene = play("chase")
    gate = scene.level.doors["gate"]
    game.press(pygame.K_RIGHT, 1)
    assert scene.grid.cell_at(scene.player) == (9, 4)
    game.press(pygame.K_SPACE)
    game.press(pygame.K_d, 0.1)
    game.press(pygame.K_SPACE)
    assert gate.is_open, "it cannot shut on the player"
    game.press(pygame.K_d, 0.2)
    game.press(pygame.K_SPACE)
    assert (gate.is_open, scene.player.x > 11 * 16) == (False, True)


def test_shut_doors_keep_the_horde_out_and_an_open_one_lets_it_in(play):
    game, scene = play("chase")
    for _ in range(2):
        game.press(pygame.K_h)
    scene.player.update(scene.grid.center((14, 16)))  # In the vault.
    scene.grid.links[1].remove()
    game.wait(8)
    assert scene.health == 1
    game.click(scene.view.center(scene.level.doors["vault"].cells[0]))
    assert game.wait(20, lambda: scene.health <= 0)
    game.press(pygame.K_r)
    assert scene.health == 1


def test_the_player_slips_round_a_corner(play):
    game, scene = play("chase")
    scene.player.update(65, 120)  # Just clipping the side of the south corridor.
    game.press(pygame.K_DOWN, 0.5)
    assert scene.player.y > 160


def test_portals_and_gems(play):
    game, scene = play("chase")
    scene.player.update(scene.grid.center((5, 17)))
    gems = len(scene.gems)
    game.post(pygame.KEYDOWN, key=pygame.K_LEFT)
    assert game.wait(1, lambda: scene.grid.cell_at(scene.player) == (12, 18))
    assert len(scene.gems) == gems - 1


def test_a_player_who_runs_for_each_gem_in_turn_wins(play):
    game, scene = play("chase")
    for name in ("gate", "vault", "cellar"):
        game.click(scene.view.center(scene.level.doors[name].cells[0]))
    grid = scene.grid.copy()
    grid.block(list(scene.portals))

    def steer():
        if scene.gems and scene.health > 0:
            path = pk.find_nearest(
                grid, grid.cell_at(scene.player), [*map(grid.cell_at, scene.gems)]
            )
            step = pygame.Vector2(path.next or path[0]) - path[0]
            for way, (key, _) in chase.WAYS.items():
                kind = pygame.KEYDOWN if pygame.Vector2(way).dot(step) > 0 else pygame.KEYUP
                scene.receive(pygame.event.Event(kind, key=key))
        return not scene.gems

    assert game.wait(40, steer)


def test_keys_show_the_field_and_call_up_a_thousand(play):
    game, scene = play("chase")
    floor = game.screen.subsurface((*scene.view.center((3, 6)), 32, 32))
    plain = pygame.transform.average_color(floor)
    game.press(pygame.K_f)
    assert pygame.transform.average_color(floor)[0] > plain[0] + 40
    game.press(pygame.K_h)
    assert len(scene.horde) == 1000


def test_the_minimal_example_brings_fifty_enemies_through_the_gate(play, monkeypatch):
    frames, through_gate = iter(range(70)), set()

    class Clock:
        def tick(self, rate):
            frame = next(frames, None)
            if frame in (0, None):
                pygame.event.post(pygame.event.Event(pygame.QUIT if frame is None else click))
            return 250

    def watch(screen, crowd, **options):
        through_gate.update(a for a in crowd if gate.collidepoint(a.position))

    click, gate = pygame.MOUSEBUTTONDOWN, pygame.Rect(160, 64, 32, 32)
    monkeypatch.setattr(pygame.time, "Clock", Clock)
    monkeypatch.setattr(minimal.draw, "crowd", watch)
    player, *enemies = minimal.main()
    assert through_gate == set(enemies)
    assert len(enemies) == 50
    assert min(pygame.Vector2(player.position).distance_to(e.position) for e in enemies) < 12
    assert inspect.getsource(minimal.main).count("# nav") <= 10

import pygame
from pathkit.demos import towers

NORTH_BRIDGE, SOUTH_BRIDGE = (11, 2), (11, 10)


def test_a_tower_turns_the_route_and_the_sealing_one_is_refused(play):
    game, scene = play("towers")
    gold = scene.gold
    assert NORTH_BRIDGE in scene.field.path_from(scene.caves[0])
    game.click(scene.view.center(NORTH_BRIDGE))
    assert SOUTH_BRIDGE in scene.field.path_from(scene.caves[0])
    game.click(scene.view.center(SOUTH_BRIDGE))
    assert scene.objection(SOUTH_BRIDGE) == towers.SEALS
    assert (SOUTH_BRIDGE in scene.towers, scene.gold) == (False, gold - towers.PRICE)
    game.click(scene.view.center(NORTH_BRIDGE), pygame.BUTTON_RIGHT)
    game.click(scene.view.center(SOUTH_BRIDGE))
    assert (SOUTH_BRIDGE in scene.towers, scene.gold) == (True, gold - towers.PRICE)


def test_with_no_new_towers_the_keep_falls(play):
    game, scene = play("towers")
    for _ in range(towers.WAVES):
        game.press(pygame.K_SPACE)
    assert game.wait(60, lambda: scene.is_over)
    assert scene.lives <= 0


def test_building_beside_the_route_wins(play):
    game, scene = play("towers")
    game.click(scene.view.center(NORTH_BRIDGE))
    route = scene.field.path_from(scene.caves[1])
    sites = [c for cell in route[4:] for c in scene.grid.neighbors(cell) if c not in route]
    while not scene.is_over:
        for cell in sites:
            if not scene.objection(cell):
                game.post(pygame.MOUSEBUTTONDOWN, pos=scene.view.center(cell), button=1)
        assert game.wait(60, lambda: scene.is_over or not (scene.waiting or len(scene.creeps)))
        game.press(pygame.K_SPACE)
    assert scene.lives > 0

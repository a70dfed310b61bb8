import pygame

from pathkit import puzzle
from pathkit.puzzle import pattern_cache


def middle(scene, tile):
    return (scene.cells()[tile] + (0.5, 0.5)) * scene.inner.width / 3 + scene.inner.topleft


def test_it_solves_itself_in_the_fewest_moves(play):
    game, scene = play("puzzle")
    fewest = puzzle.solve(scene.board).cost
    game.press(pygame.K_SPACE)
    assert game.wait(10, lambda: scene.board.solved)
    assert f"Solved in {fewest:g} moves" in scene.status()
    game.press(pygame.K_s)
    assert not scene.board.solved


def test_clicking_each_hint_solves_it(play):
    game, scene = play("puzzle")
    for _ in range(int(puzzle.solve(scene.board).cost)):
        game.post(pygame.KEYDOWN, key=pygame.K_h)
        assert game.wait(5, lambda: scene.plan)
        game.click(middle(scene, int(scene.status().split()[-1].rstrip("."))))
    assert scene.board.solved


def test_arrows_slide_a_tile_and_a_click_slides_a_row(play):
    game, scene = play("puzzle")
    scene.board = puzzle.Board("1 2 3 / 4 5 6 / 7 8 0", goal="blank-last")
    for key in (pygame.K_LEFT, pygame.K_UP, pygame.K_DOWN):
        game.press(key)
    game.click(middle(scene, 1))
    game.click(middle(scene, 4))
    assert (scene.board.rows, scene.moves) == (((1, 2, 3), (0, 4, 5), (7, 8, 6)), 3)


def test_the_heuristics_agree_and_better_ones_expand_less(play):
    game, scene = play("puzzle")
    game.press(pygame.K_c)
    assert game.wait(20, lambda: all(search.done for search in scene.race.values()))
    counts = [search.expanded for search in scene.race.values()]
    assert counts == sorted(set(counts))
    assert len({search.path.cost for search in scene.race.values()}) == 1


def test_the_window_answers_while_tables_are_built(play, monkeypatch, tmp_path):
    monkeypatch.setenv("PATHKIT_CACHE", str(tmp_path))
    monkeypatch.setattr(pattern_cache, "loaded", {})
    game, scene = play("puzzle")
    for key in (pygame.K_t, pygame.K_c, pygame.K_UP, pygame.K_DOWN):
        game.press(key)
    assert scene.moves > 0
    assert (scene.race["pattern"].expanded, pattern_cache.loaded) == (0, {})
    assert scene.race["manhattan"].expanded > 0

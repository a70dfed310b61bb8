"""Slow and plain: true distances by breadth-first search, and heuristics by their definitions."""

import random
from functools import cache
from itertools import combinations


@cache
def distances(goal, width):
    found, queue = {goal: 0}, [goal]
    for tiles in queue:
        blank = tiles.index(0)
        in_row = [cell for cell in (blank - 1, blank + 1) if cell // width == blank // width]
        for cell in (blank - width, blank + width, *in_row):
            if 0 <= cell < len(tiles):
                after = list(tiles)
                after[blank], after[cell] = after[cell], 0
                if (after := tuple(after)) not in found:
                    found[after] = found[tiles] + 1
                    queue.append(after)
    return found


def scrambled(board, moves, seed):
    generator, tile = random.Random(seed), None
    for _ in range(moves):
        tile = generator.choice([other for other in board.movable if other != tile])
        board = board.slide(tile)
    return board


def check_solution(path, board):
    assert (path[0], path[-1], len(path)) == (board, board.goal, path.cost + 1)
    for tile, after in zip(path.moves, path[1:], strict=True):
        assert after == (board := board.slide(tile))
    assert board.solved


def misplaced(board):
    return sum(
        tile not in (0, due) for tile, due in zip(board.tiles, board.goal.tiles, strict=True)
    )


def manhattan(board):
    def cell(tile, on):
        return divmod(on.tiles.index(tile), board.width)

    pairs = [(cell(tile, board), cell(tile, board.goal)) for tile in board.tiles if tile]
    return sum(abs(y - goal_y) + abs(x - goal_x) for (y, x), (goal_y, goal_x) in pairs)


def linear_conflict(board):
    def lines(of):
        return [*of.rows, *zip(*of.rows, strict=True)]

    total = manhattan(board)
    for line, due in zip(lines(board), lines(board.goal), strict=True):
        places = [due.index(tile) for tile in line if tile and tile in due]
        subsets = [some for size in range(len(places) + 1) for some in combinations(places, size)]
        total += 2 * (len(places) - max(len(s) for s in subsets if list(s) == sorted(s)))
    return total


HEURISTICS = {"misplaced": misplaced, "manhattan": manhattan, "linear_conflict": linear_conflict}

"""Sliding puzzles: published instances from --puzzles, or else seeded shuffles."""

import subprocess
import sys
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any

import graphfinder
import numpy as np

from benchmarks.maps import Inputs
from benchmarks.puzzle_sets import read_instances
from benchmarks.timing import Row, duration, report, side_by_side, timed
from pathkit import puzzle
from pathkit.puzzle import patterns
from pathkit.puzzle.options import advised_w

SECONDS_FOR_100 = 10
MEGABYTES_FOR_100 = 200
SECONDS_TO_BUILD = 30
SECONDS_FOR_A_24_PUZZLE = 1
# graphfinder gets the boards that Manhattan distance solves within this many expansions.
PEER_EXPANSIONS = 3_000_000
PEER_BOARDS = 12
# In a process of its own, so that the time includes loading, and the memory is its alone.
SOLVE_ALL = """
import sys, time
from pathkit import puzzle
began = time.perf_counter()
lengths = [len(puzzle.solve(puzzle.Board(line)).moves) for line in sys.stdin]
print(time.perf_counter() - began, *lengths, flush=True)
print(*[line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")])
"""


def fifteen(inputs: Inputs) -> bool:
    boards, optima = _instances(inputs, "korf100.txt", 4, 100)
    building, _ = timed(sum, patterns.fill(np.zeros(patterns.TABLE_BYTES, np.uint8), 0))
    puzzle.prepare()
    lines = "\n".join(" ".join(map(str, board.tiles)) for board in boards)
    command = [sys.executable, "-c", SOLVE_ALL]
    output = subprocess.run(command, input=lines, capture_output=True, text=True).stdout
    (seconds, *lengths), *memory = map(str.split, output.splitlines())
    assert optima is None or list(map(int, lengths)) == optima
    print(f"\n### {len(boards)} 15-puzzles, defaults\n")
    results = [
        _within("Building the tables", building, SECONDS_TO_BUILD, "s"),
        _within("Solving all, tables cached", float(seconds), SECONDS_FOR_100, "s"),
    ]
    for (kilobytes,) in memory:  # Only Linux reports it.
        results.append(_within("Peak memory", int(kilobytes) / 1024, MEGABYTES_FOR_100, "MB"))
    return all(results)


def against_graphfinder(inputs: Inputs) -> bool:
    boards, _ = _instances(inputs, "korf100.txt", 4, 100)
    within_reach = partial(puzzle.solve, heuristic="manhattan", max_expanded=PEER_EXPANSIONS)
    boards = list(islice(filter(within_reach, boards), PEER_BOARDS))
    puzzle.prepare()
    manhattan = partial(puzzle.solve, algorithm="ida_star", heuristic="manhattan")
    return all(
        [
            report("15-puzzles, defaults", _rows(boards, puzzle.solve), {"graphfinder": 100}),
            report("15-puzzles, both Manhattan", _rows(boards, manhattan), {"graphfinder": 10}),
        ]
    )


def twenty_four(inputs: Inputs) -> bool:
    boards, optima = _instances(inputs, "korf_felner50.txt", 5, 50)
    w = advised_w(boards[0])
    times, paths = zip(*(timed(partial(puzzle.solve, board, w=w)) for board in boards), strict=True)
    assert all(paths)
    print(f"\n### {len(boards)} 24-puzzles, w={w:g}\n\nMean time: {duration(fmean(times))}")
    if optima:
        ratios = [path.cost / optimum for path, optimum in zip(paths, optima, strict=True)]
        assert max(ratios) <= paths[0].bound
        print(f"Moves over the optimum: mean {fmean(ratios):.2f}x, most {max(ratios):.2f}x")
    return _within("The slowest", max(times), SECONDS_FOR_A_24_PUZZLE, "s")


def _instances(
    inputs: Inputs, name: str, side: int, count: int
) -> tuple[list[puzzle.Board], list[int] | None]:
    if inputs.puzzles is None:
        seeds = range(inputs.seed, inputs.seed + count)
        return [puzzle.Board.shuffled(side, side, seed=seed) for seed in seeds], None
    boards, optima = zip(*read_instances(Path(inputs.puzzles, name)), strict=True)
    return list(boards), list(optima)


def _within(what: str, value: float, target: float, unit: str) -> bool:
    verdict = "Met" if value < target else "MISSED"
    print(f"{what}: {value:.3g} {unit}. Target: under {target:g} {unit}. {verdict}.")
    return value < target


def _rows(boards: list[puzzle.Board], ours: Any) -> list[Row]:
    def theirs(board: puzzle.Board) -> Any:
        return graphfinder.search_npuzzle(
            list(board.tiles), "ida_star", "manhattan", list(board.goal.tiles), record=False
        )

    def check(path: puzzle.PuzzlePath, result: Any) -> None:
        assert path.cost == result.cost

    return [
        side_by_side(
            " ".join(map(str, board.tiles)), ours, "graphfinder", theirs, [(board,)], check
        )
        for board in boards
    ]

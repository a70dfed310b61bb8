"""`pathkit puzzle`: the moves that solve a sliding puzzle."""

import json
import math
import re
import textwrap
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from time import perf_counter
from typing import Any

from pathkit.cli.map_flags import given
from pathkit.errors import ArgumentError
from pathkit.puzzle import Board, PuzzlePath, prepare, solve
from pathkit.puzzle.board import BLANK_FIRST, NAMED_GOALS
from pathkit.puzzle.options import ALGORITHMS, HEURISTICS, Options, Settings, advised_w
from pathkit.puzzle.patterns import has_patterns
from pathkit.search.options import ASTAR_W
from pathkit.search.path import Status

NO_SOLUTION = 1
COMPARISON_ROW = "{:<16} {:<9} {:>6} {:>14} {:>11}"


def configure(parser: ArgumentParser) -> None:
    parser.description = "Solves a puzzle. Exits with 0 if it does, 1 if not, 2 for bad input."
    parser.set_defaults(run=run)
    add = parser.add_argument
    add("tiles", nargs="*", metavar="TILES", help="such as 1 2 3 / 4 0 5; the blank is 0 or _")
    add("--shuffle", type=_shape, metavar="WxH", help="solve a random board instead")
    add("--seed", type=int, help="makes --shuffle repeatable")
    add("--goal", default=BLANK_FIRST, help="blank-first (the default), blank-last, or tiles")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--compare", action="store_true", help="moves, expansions and time for each heuristic")
    add("--json", action="store_true", help="print the result as JSON")

    add = parser.add_argument_group("search", argument_default=SUPPRESS).add_argument
    add("--algorithm", type=_name, choices=ALGORITHMS, help="default: auto")
    add("--heuristic", type=_name, choices=HEURISTICS, help="default: the best for the board")
    add("-w", "--w", type=float, help="below 0.5, the default, is faster but takes more moves")
    add("--max-cost", type=float, metavar="MOVES", help="give up on longer solutions")
    add("--max-expanded", type=int, metavar="N", help="give up after N expansions")


def run(arguments: Namespace) -> int:
    board = _board(arguments)
    options = given(arguments, Options.__annotations__)
    if arguments.compare and "heuristic" in options:
        raise ArgumentError("--compare tries every heuristic, so leave out --heuristic")
    Settings(board, **options)  # Bad options are refused before anything is printed.
    if not arguments.json:
        print(f"board:\n{_indented(board)}\ngoal:\n{_indented(board.goal)}", flush=True)
    if arguments.compare and board.solvable:
        return 0 if _compare(board, options) else NO_SOLUTION
    path = solve(board, **options)
    print(_as_json(board, path) if arguments.json else _as_text(board, path, options))
    return 0 if path.found else NO_SOLUTION


def _board(arguments: Namespace) -> Board:
    if bool(arguments.tiles) == bool(arguments.shuffle):
        raise ArgumentError("give either the tiles, such as 1 2 0 3 4 5 6 7 8, or --shuffle WxH")
    if arguments.shuffle:
        width, height = arguments.shuffle
        return Board.shuffled(width, height, arguments.goal, arguments.seed)
    if arguments.seed is not None:
        raise ArgumentError("--seed only applies to --shuffle")
    # If each argument has several tiles, as in "1 2 3" "4 5 0", then each is a row.
    are_rows = all(len(text.split()) > 1 for text in arguments.tiles)
    return Board(("/" if are_rows else " ").join(arguments.tiles), arguments.goal)


def _shape(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"\s*(\d+)\s*(?:[x\N{MULTIPLICATION SIGN}*,]\s*(\d+)\s*)?", text.lower())
    if not sides:
        raise ArgumentTypeError(f"{text!r} is not a width and a height such as 4x4")
    return int(sides[1]), int(sides[2] or sides[1])


def _name(text: str) -> str:
    return text.lower().replace("-", "_")


def _indented(board: Board) -> str:
    return textwrap.indent(str(board), "  ")


def _compare(board: Board, options: dict[str, Any]) -> bool:
    """Solves the board with each heuristic, strongest first, and prints a row for each.

    Returns whether any of them solved it.
    """
    names = [name for name in reversed(HEURISTICS) if name != "pattern" or has_patterns(board)]
    if has_patterns(board):
        prepare(board.goal)  # So that loading the tables is not timed.
    print(COMPARISON_ROW.format("heuristic", "algorithm", "moves", "expanded", "time"))
    is_solved = False
    for name in names:
        algorithm = (
            "ida_star" if Settings(board, heuristic=name, **options).uses_ida_star else "astar"
        )
        began = perf_counter()
        path = solve(board, heuristic=name, **options)
        time = f"{(perf_counter() - began) * 1000:,.2f} ms"
        moves = len(path.moves) if path else str(path.status)
        print(COMPARISON_ROW.format(name, algorithm, moves, f"{path.expanded:,}", time), flush=True)
        is_solved |= path.found
    return is_solved


def _as_text(board: Board, path: PuzzlePath, options: dict[str, Any]) -> str:
    if not path:
        return f"{path.status}: {_failure(board, path, options)}"
    quality = {1: "optimal", math.inf: "no bound"}.get(path.bound, f"bound {path.bound:.4g}")
    count = len(path.moves)
    return (
        f"found: {count} move{'' if count == 1 else 's'} ({quality}), {path.expanded} expanded\n"
        f"slide: {' '.join(map(str, path.moves)) or 'nothing'}"
    )


def _failure(board: Board, path: PuzzlePath, options: dict[str, Any]) -> str:
    """Why there is no solution, and what to try."""
    if path.status is Status.UNREACHABLE:
        others = [goal for goal in NAMED_GOALS if Board(board, goal).solvable]
        advice = f"\nit can be solved with --goal {others[0]}" if others else ""
        return f"{board.why_unsolvable}{advice}"
    if path.expanded < Settings(board, **options).max_expanded:
        return "every solution takes more moves than --max-cost"
    w = advised_w(board)
    advice = f"-w {w:g}" if w < options.get("w", ASTAR_W) else "another -w"
    return f"gave up after {path.expanded} expansions; try {advice}, or a higher --max-expanded"


def _as_json(board: Board, path: PuzzlePath) -> str:
    result = {
        "status": path.status,
        "found": path.found,
        "board": board.rows,
        "goal": board.goal.rows,
        "moves": path.moves if path else None,
        "bound": path.bound if path.bound < math.inf else None,
        "expanded": path.expanded,
        "why_unsolvable": board.why_unsolvable,
    }
    return json.dumps(result)

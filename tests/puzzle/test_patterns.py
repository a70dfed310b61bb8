import os
import shutil
from itertools import permutations
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest

import pathkit as pk
from pathkit import puzzle
from pathkit.puzzle import Board, pattern_cache, patterns, solving
from pathkit.puzzle.position import Patterns
from tests.interrupts import interrupted
from tests.puzzle import oracle

COURSE_TILES = "11 5 12 14 15 2 0 9 13 7 6 1 3 10 4 8"
MEDIUM = oracle.scrambled(Board(range(16)), 36, 1)


@pytest.fixture
def builds(tables, empty_cache, monkeypatch):
    """No tables in memory, and a builder that copies them. Lists the builds begun."""
    begun = []
    shutil.rmtree(empty_cache, ignore_errors=True)  # The first test to ask for tables saves them.

    def fill(table, anchor):
        begun.append(anchor)
        yield from (0, 0, 0)
        table[:] = tables[anchor]

    monkeypatch.setattr(patterns, "fill", fill)
    monkeypatch.setattr(pattern_cache, "loaded", {})
    return begun


@pytest.mark.compiled
def test_the_course_15_puzzle(tables):
    assert puzzle.solve(Board(COURSE_TILES)).status == "unreachable"
    assert puzzle.solve(Board(COURSE_TILES, "blank-last")).cost == 59


def test_a_table_holds_the_fewest_moves_of_its_own_tiles(tables):
    moves, square = nx.Graph(), nx.convert_node_labels_to_integers(nx.grid_2d_graph(4, 4))
    for blank, *cells in permutations(range(16), 4):
        for cell in square[blank]:
            after = [blank if each == cell else each for each in cells]
            moves.add_edge((blank, *cells), (cell, *after), weight=cell in cells)
    expected = np.zeros((16, 16, 16), np.uint8)
    fewest = nx.single_source_dijkstra_path_length(moves, (0, 1, 2, 3))
    for (_, first, second, third), count in reversed(fewest.items()):
        expected[third, second, first] = count
    assert (tables[0][-expected.size :] == expected.ravel()).all()


@pytest.mark.parametrize("blank", range(16) if pk.COMPILED else [0, 3, 15])
def test_any_goal(tables, blank):
    tiles = np.insert(np.random.default_rng(blank).permutation(15) + 1, blank, 0)
    board = oracle.scrambled(Board(tiles, tiles), 44 if pk.COMPILED else 18, blank)
    path = puzzle.solve(board, heuristic="linear_conflict")
    for moves, along in enumerate(reversed(path)):
        assert oracle.manhattan(along) <= puzzle.estimate(along, "pattern") <= moves
    assert puzzle.solve(board, heuristic="pattern").moves == path.moves
    assert puzzle.solve(board, heuristic="pattern", algorithm="astar").cost == path.cost
    updated, afresh = (
        puzzle.solve(path[-21:][0], algorithm="ida_star", heuristic=heuristic).expanded
        for heuristic in ("pattern", lambda each: puzzle.estimate(each, "pattern"))
    )
    assert updated == afresh


def test_an_easy_board_does_not_wait_for_tables(builds, empty_cache):
    assert puzzle.solve(MEDIUM).found
    assert (builds, empty_cache.exists()) == ([], False)


@pytest.mark.parametrize("algorithm", ["auto", "astar"])
def test_a_hard_board_gets_tables_a_slice_at_a_time(builds, monkeypatch, capsys, algorithm):
    monkeypatch.setattr(solving, "IDA_STAR_BEFORE_LOADING", 5)
    monkeypatch.setattr(solving, "IDA_STAR_BEFORE_BUILDING", 10)
    monkeypatch.setattr(solving, "ASTAR_BEFORE_TABLES", 10)
    search = puzzle.Search(MEDIUM, algorithm=algorithm)
    search.step(10)
    assert builds == []
    search.step()
    assert (builds, pattern_cache.loaded, search.expanded) == ([0], {}, 10)
    search.run()
    with_tables = puzzle.solve(MEDIUM, algorithm=algorithm, heuristic="pattern")
    assert (search.path, search.expanded) == (with_tables, 10 + with_tables.expanded)
    assert "Building the 15-puzzle's pattern tables" in capsys.readouterr().err
    pattern_cache.loaded.clear()
    again = puzzle.solve(MEDIUM, algorithm=algorithm)
    assert again.expanded - with_tables.expanded == (5 if algorithm == "auto" else 10)
    assert builds == [0]


def flip_a_byte(file, _):
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content)


@pytest.mark.parametrize(
    "spoil",
    [
        flip_a_byte,
        lambda file, _: os.truncate(file, 1000),
        lambda file, _: file.write_bytes(b""),
        lambda _, monkeypatch: monkeypatch.setattr(pattern_cache, "FORMAT", -1),
    ],
)
def test_a_damaged_or_stale_file_costs_one_rebuild(builds, tables, empty_cache, monkeypatch, spoil):
    puzzle.prepare()
    (file,) = empty_cache.iterdir()
    spoil(file, monkeypatch)
    for _ in range(2):
        pattern_cache.loaded.clear()
        puzzle.prepare("blank-last")
        assert np.array_equal(pattern_cache.loaded[0], tables[0])
    assert (builds, list(empty_cache.iterdir())) == ([0, 0], [file])


def test_an_unwritable_cache_only_costs_a_build(builds, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PATHKIT_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr("sys.stderr", None)
    assert puzzle.solve(MEDIUM, heuristic="pattern") == puzzle.solve(MEDIUM)
    assert builds == [0]


def test_a_failed_write_leaves_nothing_behind(builds, tmp_path, monkeypatch):
    monkeypatch.setenv("PATHKIT_CACHE", str(tmp_path / "other"))
    (folder := pattern_cache.file_for(0)).mkdir(parents=True)
    puzzle.prepare()
    assert list((tmp_path / "other").rglob("*")) == [folder]


def test_the_default_folder_is_the_users_cache(monkeypatch, tmp_path):
    monkeypatch.delenv("PATHKIT_CACHE")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name, **_: tmp_path / name)
    assert pattern_cache.file_for(0).parent == tmp_path / "pathkit"


def test_a_build_shows_a_progress_bar_and_a_load_does_not(builds, capsys):
    puzzle.prepare()
    assert "pattern tables:   0%|" in capsys.readouterr().err
    pattern_cache.loaded.clear()
    puzzle.prepare()
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("algorithm", ["astar", "ida_star"])
def test_an_interrupt_spoils_neither_the_search_nor_the_tables(
    algorithm, empty_cache, tables, monkeypatch
):
    """To be quick, a few bytes stand in for the tables as they are built and saved."""
    small = np.arange(64, dtype=np.uint8)
    board = oracle.scrambled(Board(range(16)), 6, 1)
    expected = puzzle.solve(board, algorithm=algorithm, heuristic="pattern")

    def fill(table, anchor):
        for half in (slice(32), slice(32, None)):
            table[half] = small[half]
            yield 32

    def position(board, table):
        assert np.array_equal(table, small)
        return Patterns(board, tables[0].data)

    def make():
        shutil.rmtree(empty_cache, ignore_errors=True)
        pattern_cache.loaded.clear()
        return puzzle.Search(board, algorithm=algorithm)

    monkeypatch.setattr(pattern_cache, "loaded", {})
    monkeypatch.setattr(patterns, "TABLE_BYTES", len(small))
    monkeypatch.setattr(patterns, "fill", fill)
    monkeypatch.setattr(solving, "position", SimpleNamespace(Patterns=position))
    for name in ("IDA_STAR_BEFORE_LOADING", "IDA_STAR_BEFORE_BUILDING", "ASTAR_BEFORE_TABLES"):
        monkeypatch.setattr(solving, name, 2)
    files = set()
    for search in interrupted(make, puzzle.Search.run, most=30):
        saved = list(empty_cache.rglob("*"))
        assert saved in ([], [pattern_cache.file_for(0)])
        files.add(len(saved))
        assert search.run()
        assert search.path == expected
        if saved:
            pattern_cache.loaded.clear()
            assert pattern_cache.load(0)
    assert files == {0, 1}

"""Each kind of map that `pathkit path` reads."""

import io

import numpy as np
import pytest

from tests.tiled.builder import layer, objects, point, write_map

DETOUR = [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]
WALLS = np.array([[0, 1, 0], [0, 0, 0]])
MOVING_AI = b"type octile\nheight 2\nwidth 3\nmap\n.@G\nS..\n"


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "flags"),
    [
        ("a.txt", b".#.\n...", ""),
        ("windows", b"\xef\xbb\xbf.#. \r\n...\r\n\r\n", ""),
        *(("a.map", MOVING_AI.replace(b"@", wall), "") for wall in (b"@", b"O", b"T", b"W")),
        ("a.MAP", MOVING_AI.replace(b"\n", b"\r\n"), ""),
        ("a.npy", npy(WALLS), ""),
        ("a.npy", npy(np.asfortranarray(WALLS == 1)), ""),
        ("a.npy", npy(np.where(WALLS, np.inf, 2)), ""),
        ("a.npy", npy(WALLS * 255), "--array occupancy"),
        ("a.npy", npy(1 - WALLS), "--array walkable"),
        ("a.npy", npy(3 - 3 * WALLS), "--array costs"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_files_of_cells(pathkit, tmp_path, name, content, flags):
    (tmp_path / name).write_bytes(content)
    assert pathkit(f"path {name} 0,0 2,0 --json {flags}").json["cells"] == DETOUR


def test_a_tiled_map_takes_cells_and_names(pathkit, tmp_path):
    places = objects("O", point("old gate", 40, 8), point("1", 8, 8))
    write_map(tmp_path, layer("Walls", ".1. ..."), places)
    for ends in (("0,0", "Old Gate"), ("1", "(2, 0)")):
        assert pathkit("path map.tmx --json", *ends).json["cells"] == DETOUR


def test_a_bundled_map_gives_way_to_a_file_of_its_name(pathkit, tmp_path):
    assert pathkit("path village hero farm --json").json["goal"] == [29, 11]
    (tmp_path / "village").write_text(".#.\n...")
    assert pathkit("path village 0,0 2,0 --json").json["cells"] == DETOUR


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b"...\n..", "ragged: line 2"),
        ("a.txt", b"..\n.x", "line 2, column 2: 'x'"),
        ("a.png", b"\x89PNG", "not UTF-8 text"),
        ("a.map", MOVING_AI[:-4], "truncated"),
        ("a.map", MOVING_AI[:15], "header"),
        ("a.tmx", b"<map", "truncated"),
        ("a.tmj", b"{}", "not a Tiled map"),
        ("a.npy", b"", "cannot use this .npy file"),
        ("a.npy", npy(WALLS)[:-3], "cannot use this .npy file"),
        ("a.npy", npy(WALLS).replace(b"}", b"("), "cannot use this .npy file"),
        ("a.npy", npy(np.array([[None]])), "pickle"),
        ("a.npy", npy(np.ones((2, 2, 2))), "3-D"),
        ("a.npy", npy(np.ones((0, 2))), "empty"),
        ("a.npy", npy([[1, np.nan]]), "NaN"),
        ("a.npy", npy([[0, 5]]), "--array costs"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_bad_files(pathkit, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    error = pathkit(f"path {name} 0,0 1,0").error
    assert name in error
    assert message in error


def test_a_missing_file_is_one_line_whatever_its_name(pathkit):
    error = pathkit("path", "a\nb.tmx", "0,0", "1,0").error
    assert r"a\nb.tmx: no such file; the bundled maps are 'dungeon'" in error

"""CSV layers, and text maps of 0 and 1."""

import pytest

import pathkit as pk
from pathkit.cli.map_files import read_csv_grid, read_text_grid


@pytest.fixture
def read(tmp_path):
    def read(reader, text):
        (tmp_path / "map").write_bytes(text.encode())
        return str(reader(tmp_path / "map", tile_size=16))

    return read


@pytest.mark.parametrize("reader", [read_csv_grid, read_text_grid])
@pytest.mark.parametrize(
    "text",
    [
        "-1,0,-1\n1,-1,-1\n",
        "0,1,0\n1,0,0\n",
        "\ufeff0;1;0\r\n1;0;0\r\n",
        "0 1 0\n1 0 0",
        "0, 1, 0,\n1, 0, 0,\n",
        "010\n100\n",
    ],
)
def test_walls(read, reader, text):
    assert read(reader, text) == ".#.\n#.."


@pytest.mark.parametrize(
    ("text", "picture"), [("1#2\n.91", ".#2\n.9."), ("12\n31", ".2\n3."), ("11\n11", "..\n..")]
)
def test_digits_are_costs_where_there_is_no_0(read, text, picture):
    assert read(read_text_grid, text) == picture


@pytest.mark.parametrize(
    ("reader", "text", "words"),
    [
        (read_text_grid, "012\n000", "0 beside '1', '2'"),
        (read_text_grid, "0#\n00", "0 beside '#'"),
        (read_text_grid, "111\n1.1", "wall or a cost"),
        (read_text_grid, "0 1 2\n0 0 0", "no -1"),
        (read_csv_grid, "0,1,2\n0,0,0", "no -1"),
        (read_csv_grid, "1,1\n1,1", "no -1"),
        (read_csv_grid, "0,1\n0", "ragged: line 2"),
        (read_csv_grid, "", "empty"),
    ],
)
def test_an_unclear_file_gets_a_message(read, reader, text, words):
    with pytest.raises(pk.MapError, match=f"map: .*{words}"):
        read(reader, text)


def test_the_command_walks_round_the_ones(pathkit, tmp_path):
    (tmp_path / "a.txt").write_text("0 1 0\n0 0 0\n")
    assert pathkit("path a.txt 0,0 2,0 --json").json["cost"] == 4

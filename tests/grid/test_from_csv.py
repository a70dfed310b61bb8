import pytest

import pathkit as pk

FLIPPED_ACROSS, FLIPPED_DOWN = -(2**31), 2**30


@pytest.fixture
def read(tmp_path):
    def read(*texts, **options):
        files = [tmp_path / f"layer{number}.csv" for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_bytes(text.encode())
        return str(pk.Grid.from_csv(*files, **options))

    return read


@pytest.mark.parametrize(
    "text",
    [
        "-1,0,-1\n395,-1,-1\n",
        "\ufeff-1,0,-1\r\n395,-1,-1\r\n",
        "-1,0,-1\r\r\n395,-1,-1\r\r\n",
        "-1;0;-1\n395;-1;-1\n;;\n",
        "-1\t0\t-1\n395\t-1\t-1",
        " -1   0  -1\n395  -1  -1",
        "\n-1, 0, -1,\n395, -1, -1\n\n",
        '"-1","0","-1"\n"395","-1","-1"',
        "-1.0,0.0,-1.0\n3.95e+02,-1.0,-1.0",
        f"-1,{FLIPPED_ACROSS},-1\n{FLIPPED_DOWN + 3},-1,-1",
        "-1,old tree,-1\nrock2,-1,-1",
    ],
)
def test_any_tile_is_a_wall(read, text):
    assert read(text) == ".#.\n#.."


def test_layers_lie_over_each_other(read):
    assert read("-1,0,-1", "-1,-1,-1", "7,-1,-1") == "##."
    assert read("4,4,-1,-1", "5,-1,9,-1", costs={4: 2, 5: 3}) == "32#."


def test_walls_name_tiles_however_they_are_flipped(read):
    text = f"3,{FLIPPED_ACROSS + 3},{FLIPPED_DOWN + 3},4,tree,-1"
    assert read(text, walls=3) == "###..."
    assert read(text, walls="tree") == "....#."
    assert read("0,1\n1,1", walls=1) == ".#\n##"


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["0,1\n1,1"], "no -1.*walls=1"),
        (["-1,3", "7,8"], "layer1.csv: it has no -1"),
        (["5," * 99 + "-1"], "nearly every cell"),
        (["-1,-2"], "negative"),
        (["-1,3", "-1\n3"], "1 x 2 cells, but .*layer0.csv has 2 x 1"),
        (["-1,3\n\n-1"], "line 3 has 1 cells"),
        (["-1," + "9" * 400], "column 2"),
        (["-1,,3"], "line 1, column 2: ''"),
        (["-1,3\n,\n-1,3"], "line 2"),
        (["-1,3\n-1,2.5"], "line 2, column 2: '2.5'"),
        (["-1,\u22121"], "column 2"),
        (['-1,"3'], "line 1"),
        (["a,b\n-1,3"], "headings"),
        (["0,1,2,3,4,5,6,7\n" + "-1," * 8], "headings"),
        ([" \n"], "empty"),
    ],
)
def test_unclear_and_damaged_files(read, texts, words):
    with pytest.raises(pk.MapError, match=words):
        read(*texts)


def test_bad_calls(read, tmp_path):
    with pytest.raises(pk.MapNotFoundError, match=r"none\.csv"):
        pk.Grid.from_csv(tmp_path / "none.csv")
    for files in ((), (["a.csv"],), ("a.csv", 16)):
        with pytest.raises(pk.ArgumentTypeError, match="file names"):
            pk.Grid.from_csv(*files)
    with pytest.raises(pk.ArgumentError, match="does not equal the tile 395"):
        read("-1,395", walls="395")

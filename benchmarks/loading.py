"""Loading Tiled maps, beside pytmx. pathkit also builds the grid; pytmx only reads the file."""

import base64
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import pathkit as pk
from benchmarks.timing import Row, report, side_by_side

SIDE = 1000
TILE = 16
OBJECT_COUNT = 10_000
TILESET = (
    f'<tileset firstgid="1" name="t" tilewidth="{TILE}" tileheight="{TILE}" tilecount="256">'
    '<image source="t.png" width="256" height="256"/>'
    '<tile id="3"><properties><property name="cost" type="int" value="3"/></properties></tile>'
    "</tileset>"
)
SHAPES = {
    "rectangles": ['width="24" height="40">'],
    "mixed shapes": [
        'width="24" height="40">',
        'width="24" height="40" rotation="30">',
        'width="24" height="40"><ellipse/>',
        '><polygon points="0,0 30,4 22,19 28,35 -3,27"/>',
        'gid="2" width="16" height="16">',
    ],
}


def loading(seed: int) -> bool:
    rng = np.random.default_rng(seed)
    with TemporaryDirectory() as name:
        path = Path(name) / "map.tmx"
        large = {
            f"{SIDE} x {SIDE}, three layers, {encoding}": _tile_layers(rng, encoding)
            for encoding in ("csv", "zlib")
        }
        rows = [(_race(case, _written(path, SIDE, text), 3), 15) for case, text in large.items()]
        rows.append((_race("The bundled village", pk.bundled_map("village"), 200), 1))
        for kind, shapes in SHAPES.items():
            _written(path, 300, _objects(rng, shapes, 300))
            rows.append((_race(f"{OBJECT_COUNT:,} {kind}, all walls", path, 9), 1))
    met = [report(f"Loading: {row.case}", [row], {"pytmx": target}) for row, target in rows]
    return all(met)


def _race(case: str, path: Path, repeats: int) -> Row:
    import pytmx

    def check(level: pk.Level, tmx: pytmx.TiledMap) -> None:
        assert level.grid.width == tmx.width * level.subdivide
        assert len(level.objects) == len(list(tmx.objects))
        assert np.isinf(level.grid.costs).any()

    return side_by_side(case, pk.load_tmx, "pytmx", pytmx.TiledMap, [(str(path),)] * repeats, check)


def _written(path: Path, side: int, layers: str) -> Path:
    size = f'width="{side}" height="{side}" tilewidth="{TILE}" tileheight="{TILE}"'
    path.write_text(f'<map orientation="orthogonal" {size}>{TILESET}{layers}</map>')
    return path


def _tile_layers(rng: np.random.Generator, encoding: str) -> str:
    """Random tiles, which compress far worse than a real map's."""
    layers = []
    for name, share in (("Ground", 1), ("Plants", 0.1), ("Walls", 0.2)):
        gids = rng.integers(1, 257, (SIDE, SIDE)) * (rng.random((SIDE, SIDE)) < share)
        if encoding == "csv":
            rows = ",\n".join(",".join(map(str, row)) for row in gids.tolist())
            data = f'<data encoding="csv">\n{rows}\n</data>'
        else:
            text = base64.b64encode(zlib.compress(gids.astype("<u4").tobytes())).decode()
            data = f'<data encoding="base64" compression="zlib">{text}</data>'
        layers.append(f'<layer name="{name}" width="{SIDE}" height="{SIDE}">{data}</layer>')
    return "".join(layers)


def _objects(rng: np.random.Generator, shapes: list[str], side: int) -> str:
    places = rng.uniform(0, side * TILE, (OBJECT_COUNT, 2)).round(2).tolist()
    objects = (
        f'<object id="{n + 1}" x="{x}" y="{y}" {shapes[n % len(shapes)]}</object>'
        for n, (x, y) in enumerate(places)
    )
    return f'<objectgroup name="Walls">{"".join(objects)}</objectgroup>'

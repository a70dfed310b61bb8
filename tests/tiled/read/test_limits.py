"""What is past a limit is refused in little memory, and no damage gets out as another error."""

import json
import random
import re
import tracemalloc

import pygame
import pytest

import pathkit as pk
from pathkit import draw
from tests.tiled.art import painted_tileset
from tests.tiled.builder import (
    OBLIQUE,
    ORIENTATIONS,
    box,
    chunked,
    group,
    layer,
    load,
    objects,
    point,
    tag,
    target,
    tile,
    write_map,
)
from tests.tiled.read.test_json import BOX, SHEET, things, tiles, write_json

ZIGZAG = tag("polygon", points=" ".join(f"{n},{n % 2 * 10**5}" for n in range(2000)))
LARGE = {"width": 8000, "height": 8000}
MUTATIONS = 100


def write_text(path, text):
    path.write_text(text)
    return path


def self_including(folder):
    (folder / "a.tx").write_text(tag("template", box(template="a.tx")))
    return write_map(folder, objects("O", box(template="a.tx")))


def expanding(folder):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    return write_text(
        folder / "a.tmx", f'<!DOCTYPE map [<!ENTITY e0 "ha">{entities}]><map>&e12;</map>'
    )


def far_apart(x, y):
    return lambda folder: write_map(folder, chunked("G", {(0, 0): "1", (x, y): "1"}), infinite=1)


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda f: write_map(f, width=60_000, height=60_000), "over the limit"),
        (far_apart(10**6, 0), "1,000,001 x 1 tiles"),
        (far_apart(-(10**6), 10**6), "over the limit"),
        (lambda f: write_map(f, layer("G", "1", **LARGE) * 9, **LARGE), "decompressed"),
        (lambda f: write_map(f, layer("G", "1", width=10**9, height=10**9)), "decompressed"),
        (lambda f: write_map(f, layer("G", "1", **LARGE), **LARGE), "only 1 tiles"),
        (lambda f: write_map(f, objects("Walls", box(ZIGZAG)), height=6000), "cross rows"),
        (self_including, "cannot include a template"),
        (expanding, "XML entity"),
        (lambda f: write_text(f / "a.tmj", "[" * 10**5), "nested too deep"),
    ],
)
def test_past_a_limit(tmp_path, write, message):
    path = write(tmp_path)
    tracemalloc.start()
    try:
        with pytest.raises(pk.MapError, match=message):
            pk.load_tmx(path)
        assert tracemalloc.get_traced_memory()[1] < 10**7
    finally:
        tracemalloc.stop()


def test_the_doctype_of_old_maps_is_no_entity(tmp_path):
    path = write_map(tmp_path, layer("Walls", "1.. ..."))
    path.write_text(path.read_text().replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map'))
    assert not load(path).grid.walkable((0, 0))


ODD_VALUES = [
    "",
    "-1",
    "0",
    "1",
    "3",
    "0.5",
    "1e-320",
    "1e14",
    "-1e14",
    "1e400",
    "nan",
    "x",
    "é",
    "2,5",
]
ODD_VALUES += [
    "4294967295",
    "9" * 30,
    "true",
    "map.tmx",
    "art.png",
    ".",
    "hexagonal",
    "class",
    "list",
]


def survives(path, rng):
    """Whether it loads. Anything but a level or a `MapError` fails the test."""
    try:
        level = load(path, subdivide=rng.choice([1, "auto"]))
        assert all(len(each.rect + each.cell) == 6 for each in level.objects)
        draw.level(pygame.Surface((64, 64)), level)
        assert level.tmx.width
    except pk.MapError:
        return False
    return True


@pytest.mark.parametrize("layout", [*ORIENTATIONS[::3], ORIENTATIONS[1], OBLIQUE | {"infinite": 1}])
def test_mutated_xml(tmp_path, layout):
    shapes = objects(None, box(tag("ellipse"), x=2), box(tag("polyline", points="0,0 0,16")))
    art = painted_tileset(
        tmp_path, tag("tileoffset", x=1, y=1), tile(0, shapes, props={"terrain": "a"})
    )
    (tmp_path / "a.tx").write_text(tag("template", box(tag("capsule"), type="door")))
    walls = objects(
        "Walls",
        box(gid=1, rotation=10),
        box(tag("polygon", points="0,0 9,0 9,9")),
        tag("object", template="a.tx"),
        box(target(2), x=0, type="portal"),
        point("a", 20, 9, id=2),
    )
    content = (
        group("G", layer("A", "123 ..1", props={"cost": 2}), walls, offsetx=3, opacity=0.5),
        chunked("B", {(0, 0): "1.. ..2"}, "zlib"),
        tag("imagelayer", tag("image", source="art.png"), repeatx=1, offsety=2),
    )
    path = write_map(tmp_path, *content, tilesets=art, **layout)
    text, rng, results = path.read_text(), random.Random(str(layout)), []
    spots = [match.span() for match in re.finditer(r'(?<==")[^"]*|(?<=[\n,])[^,<]+', text)]
    for _ in range(MUTATIONS):
        mutant = text
        for start, end in sorted(rng.sample(spots, rng.choice([1, 2])), reverse=True):
            mutant = mutant[:start] + rng.choice(ODD_VALUES) + mutant[end:]
        path.write_text(mutant, encoding="utf-8")
        results.append(survives(path, rng))
    assert 0 < sum(results) < len(results)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def test_mutated_json(tmp_path):
    cost = [{"name": "cost", "type": "float", "value": 2}]
    shapes = (
        BOX | {"polygon": [{"x": 0, "y": 0}, {"x": 9, "y": 4}]},
        BOX | {"gid": 1, "text": {"text": "a"}},
    )
    known = {
        "id": 0,
        "properties": cost,
        "objectgroup": things("", BOX),
        "animation": [{"tileid": 1, "duration": 9}],
    }
    chunks = [{"x": 0, "y": 0, "width": 1, "height": 1, "data": [1]}]
    layers = [
        tiles("A", properties={"a": [1]}),
        tiles("B", chunks=chunks),
        things("Walls", *shapes),
    ]
    path = write_json(
        tmp_path,
        {"type": "group", "layers": layers},
        tilesets=[SHEET | {"tiles": [known], "tileoffset": {"x": 1}}],
    )
    text, rng, results = path.read_text(), random.Random(0), []
    for _ in range(3 * MUTATIONS):
        document = json.loads(text)
        holder, key = rng.choice(list(slots(document)))
        holder[key] = rng.choice(
            [
                None,
                [],
                {},
                [[]],
                [{}],
                {"a": 1},
                True,
                -1,
                2**70,
                0.5,
                "\ud800",
                "\0",
                *ODD_VALUES[::3],
            ]
        )
        path.write_text(json.dumps(document))
        results.append(survives(path, rng))
    assert 0 < sum(results) < len(results)

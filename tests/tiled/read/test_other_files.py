"""What a map takes from its project, its templates and its tilesets, and files that are no map."""

import json

import pytest

import pathkit as pk
from tests.tiled import programs
from tests.tiled.builder import box, cells, layer, load, objects, tag, tile, tileset, write_map

WALL, NO_WALL = ".#. ...", "... ..."


def write_project(path, folders=(".",), use_as=("layer", "object", "tile"), **classes):
    kinds = {bool: "bool", int: "int"}
    types = [{"name": "Side", "type": "enum", "values": ["left"]}] + [
        {
            "name": name,
            "type": "class",
            "useAs": use_as,
            "members": [{"name": k, "type": kinds[type(v)], "value": v} for k, v in values.items()],
        }
        for name, values in classes.items()
    ]
    path.with_suffix(".tiled-project").write_text(
        json.dumps({"folders": folders, "propertyTypes": types}), encoding="utf-8-sig"
    )


@pytest.mark.parametrize(
    ("usage", "content"),
    [
        ("layer", layer("A", ".1. ...", class_="Rock")),
        ("object", objects("A", box(type="Rock"))),
        ("object", objects("A", box(gid=2, y=16))),
        ("tile", layer("A", "121 111")),
    ],
)
def test_a_class_gives_its_defaults_to_what_may_have_it(tmp_path, usage, content):
    path = write_map(tmp_path, content, tilesets=tileset(tile(1, type="Rock")))
    write_project(tmp_path / "game", use_as=[usage], Rock={"solid": True})
    assert cells(path) == WALL
    write_project(tmp_path / "game", use_as=["property"], Rock={"solid": True})
    assert cells(path) == NO_WALL


def test_a_class_comes_before_the_tile_the_template_and_the_object(tmp_path):
    write_project(tmp_path / "game", Pot=dict.fromkeys("abcd", 0), Rock={"solid": True})
    tiles = tileset(tile(0, type="Rock", props=dict.fromkeys("bcd", 1)))
    (tmp_path / "a.tx").write_text(tag("template", box(props={"c": 2, "d": 2})))
    thing = box(gid=1, type="Pot", template="a.tx", props={"d": 3})
    level = load(write_map(tmp_path, objects("O", thing), tilesets=tiles))
    assert level.objects[0].properties == {"a": 0, "b": 1, "c": 2, "d": 3}


def test_the_project_is_the_nearest_that_holds_the_map(tmp_path):
    folder = tmp_path / "data" / "maps"
    folder.mkdir(parents=True)
    path = write_map(folder, objects("A", box(type="Rock")))
    write_project(tmp_path / "game", ["data\\maps"], Rock={"cost": 2})
    write_project(folder.parent / "art", ["images"], Rock={"cost": 3})
    (folder / "._game.tiled-project").write_bytes(bytes(9))
    assert cells(path) == ".2. ..."
    write_project(folder / "a", Rock={"cost": 4})
    write_project(folder / "b", Rock={"cost": 4}, Tree={})
    assert cells(path) == ".4. ..."
    write_project(folder / "b", Rock={"cost": 5})
    with pytest.raises(pk.MapError, match=r"a\.tiled-project and .*b\.tiled-project.*'Rock'"):
        load(path)


@pytest.mark.parametrize("text", ["{", "[]", '{"folders": 3}', '{"propertyTypes": [1]}'])
def test_a_damaged_project_stops_only_maps_with_classes(tmp_path, text):
    (tmp_path / "game.tiled-project").write_text(text)
    assert cells(write_map(tmp_path, layer("Walls", ".1. ..."))) == WALL
    with pytest.raises(pk.MapError, match=r"game\.tiled-project: "):
        load(write_map(tmp_path, objects("A", box(type="Rock"))))


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ({"name": ""}, ("crate", 32, 24)),
        ({"name": "box", "width": 16}, ("box", 32, 24)),
        ({"width": 16, "height": 0}, ("crate", 32, 24)),
        ({"width": 16, "height": 8}, ("crate", 16, 8)),
    ],
)
def test_blanks_override_nothing_of_a_template(tmp_path, own, expected):
    (tmp_path / "a.tx").write_text(
        tag("template", tag("object", name="crate", width=32, height=24))
    )
    thing = tag("object", id=1, template="a.tx", x=0, y=0, **own)
    path = write_map(tmp_path, objects("O", thing), orientation="orthogonal")
    (item,) = load(path).objects
    assert (item.name, *item.size) == expected
    (theirs,) = programs.export(path, tmp_path)["layers"][0]["objects"]
    assert (theirs["name"], theirs["width"], theirs["height"]) == expected


def test_collision_shapes_come_from_templates_beside_their_tileset(tmp_path):
    (tmp_path / "sets").mkdir()
    template = tmp_path / "sets" / "a.tx"
    template.write_text(tag("template", tag("object", width=32, height=16)))
    shapes = tag("object", template="a.tx", x=0, y=0), box(template="a.tx", x=0)
    tiles = (tile(n, objects(None, shape)) for n, shape in enumerate(shapes))
    (tmp_path / "sets" / "a.tsx").write_text(tileset(*tiles, firstgid=None))

    def with_tile(gid):
        tiles = tag("tileset", firstgid=1, source="sets/a.tsx")
        return cells(write_map(tmp_path, layer("G", f".{gid}. ..."), tilesets=tiles))

    assert (with_tile(1), with_tile(2)) == (".## ...", WALL)
    template.unlink()
    assert with_tile(2) == WALL
    with pytest.raises(pk.MapNotFoundError, match=r"a\.tx"):
        with_tile(1)


@pytest.mark.parametrize("source", ["../Downloads/gone.tsx", ":/automap-tiles.tsx"])
def test_a_tileset_that_no_tile_uses_may_be_missing(tmp_path, source):
    tiles = tileset() + tag("tileset", firstgid=10, source=source)
    level = pk.load_tmx(write_map(tmp_path, layer("Walls", ".9. ..."), tilesets=tiles))
    assert (str(level.grid), level.tmx.width) == (".#.\n...", 3)


def test_tiles_of_a_missing_tileset_are_an_error_unless_it_is_built_in(tmp_path):
    gone = tag("tileset", firstgid=1, source="gone.tsx")
    with pytest.raises(pk.MapNotFoundError, match=r"layer 'O': .*gone\.tsx"):
        load(write_map(tmp_path, objects("O", box(gid=1)), tilesets=gone))
    automap = tag("tileset", firstgid=1, source=":/automap-tiles.tsx")
    assert cells(write_map(tmp_path, layer("Walls", ".1. ..."), tilesets=automap)) == WALL


@pytest.mark.parametrize("name", ["a.world", "a.json"])
def test_a_world_is_named_for_what_it_is(tmp_path, name):
    (tmp_path / name).write_text('{"type": "world", "maps": [{"fileName": "town.tmx"}]}')
    with pytest.raises(pk.MapError, match=r"a Tiled world.*one at a time: 'town\.tmx'"):
        pk.load_tmx(tmp_path / name)

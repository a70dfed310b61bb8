"""What would affect routes, but cannot be worked out, is refused by name."""

import pytest

import pathkit as pk
from tests.tiled.builder import (
    box,
    cells,
    layer,
    load,
    objects,
    tag,
    tile,
    tileset,
    write_map,
)

SHAPES = {
    "ellipses": box(tag("ellipse")),
    "capsules": box(tag("capsule")),
    "polygons": box(tag("polygon", points="0,0 9,0 9,9")),
    "polylines": box(tag("polyline", points="0,0 9,0")),
    "tile objects": box(gid=1),
    "rotated rectangles": box(rotation=45),
}
SHAPED_TILES = tileset(tile(0, objects(None, box())))


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        *(({"orientation": kind}, kind) for kind in ("isometric", "staggered", "hexagonal")),
        ({"infinite": 1}, "infinite maps"),
        ({"tilesets": tag("tileset", firstgid=1, source="a.tsj")}, "JSON tileset"),
    ],
)
def test_kinds_of_map(tmp_path, attributes, message):
    (tmp_path / "a.tsj").write_text("{}")
    with pytest.raises(pk.MapError, match=rf"map\.tmx: .*{message}.* not supported"):
        pk.load_tmx(write_map(tmp_path, **attributes))


@pytest.mark.parametrize("name", ["a.json", "a.TMJ"])
def test_json_maps(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(pk.MapError, match="JSON map is not supported"):
        pk.load_tmx(tmp_path / name)


@pytest.mark.parametrize("feature", SHAPES)
def test_shapes_are_refused_only_where_they_matter(tmp_path, feature):
    def refusal(remedy):
        return pytest.raises(pk.MapError, match=f"object 1 .* {feature} are not supp.*{remedy}")

    path = write_map(tmp_path, objects("Walls", SHAPES[feature]))
    with refusal("defaults=False"):
        load(path)
    assert cells(path, defaults=False) == "... ..."
    for option in ("blocked", "walkable", "floor", "costs"):
        with refusal(f"leave it out of {option}="):
            load(path, defaults=False, **{option: {"Walls": 2} if option == "costs" else "Walls"})
    with refusal("rename the property 'cost'"):
        load(write_map(tmp_path, objects("Shop", SHAPES[feature], props={"cost": 2})))
    assert cells(write_map(tmp_path, objects("Scenery", SHAPES[feature]))) == "... ..."


def test_image_layers(tmp_path):
    with pytest.raises(pk.MapError, match="image layers are not supported"):
        load(write_map(tmp_path, tag("imagelayer", name="Collision")))
    assert cells(write_map(tmp_path, tag("imagelayer", name="Sky"))) == "... ..."


@pytest.mark.parametrize("content", [layer("G", ".1. ..."), objects("Trees", box(gid=1))])
def test_collision_shapes_in_a_tileset(tmp_path, content):
    path = write_map(tmp_path, content, tilesets=SHAPED_TILES)
    with pytest.raises(pk.MapError, match="tileset collision shapes are not supported"):
        load(path)
    assert cells(path, defaults=False) == "... ..."


@pytest.mark.parametrize("name", ["NPCs", "Animals", "Enemies", "Entities", "Spawns", "Player"])
def test_the_collision_shapes_of_things_that_move_are_no_walls(tmp_path, name):
    assert cells(write_map(tmp_path, objects(name, box(gid=1)), tilesets=SHAPED_TILES)) == "... ..."


@pytest.mark.parametrize("shape", ["", tag("point")])
@pytest.mark.parametrize("kind", ["door", "portal"])
def test_doors_and_portals(tmp_path, kind, shape):
    path = write_map(tmp_path, objects("O", box(shape, type=kind.title(), props={"target": 2})))
    with pytest.raises(pk.MapError, match=f"{kind}s are not supported"):
        load(path)
    assert cells(path, defaults=False) == "... ..."

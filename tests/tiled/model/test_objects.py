import pytest

import pathkit as pk
from tests.tiled.builder import (
    box,
    cells,
    load,
    objects,
    point,
    tag,
    tile,
    tileset,
    write_map,
)


@pytest.fixture
def level(tmp_path):
    things = (
        point("Bat", 1, 1, id=1, type="enemy"),
        point("bat", 40, 20, id=2, class_="Enemy"),
        point("enemy", 2, 2, id=3),
        box(id=4, type="chest"),
    )
    return load(write_map(tmp_path, objects("Things", *things)))


def test_find_prefers_names_to_classes_and_exact_case_to_any(level):
    assert [level.find(name).id for name in ("bat", "BAT", "enemy", "Chest")] == [2, 1, 3, 4]
    bat = level.find("bat")
    assert (bat.center, bat.cell, bat.layer) == ((40, 20), (2, 1), "Things")


def test_find_all_keeps_the_maps_order(level):
    assert [each.id for each in level.find_all("enemy")] == [1, 2, 3]
    assert level.find_all("dragon") == []
    assert [each.id for each in level.objects] == [1, 2, 3, 4]


def test_bad_names(level):
    with pytest.raises(pk.ArgumentError, match=r"'dragon'.*'bat', 'chest'"):
        level.find("dragon")
    for find in (level.find, level.find_all):
        with pytest.raises(pk.ArgumentError, match="empty"):
            find("")
        with pytest.raises(pk.ArgumentTypeError, match="string"):
            find(4)


SHIFT = tag("tileoffset", x=4, y=-2)


@pytest.mark.parametrize(
    ("attributes", "tiles", "center"),
    [
        ({"width": 20, "height": 10}, tileset(), (110, 55)),
        ({"width": 20, "height": 10, "rotation": 90}, tileset(), (95, 60)),
        ({"gid": 1}, tileset(), (108, 42)),
        ({"gid": 1 | 1 << 31, "width": 32, "height": 8}, tileset(), (116, 46)),
        ({"gid": 1, "rotation": 90}, tileset(), (108, 58)),
        ({"gid": 1}, tileset(objectalignment="center"), (100, 50)),
        ({"gid": 1}, tileset(objectalignment="topright"), (92, 58)),
        ({"gid": 1}, tileset(tile(0, tag("image", width=40, height=60))), (120, 20)),
        ({"gid": 1}, tileset(SHIFT), (112, 40)),
        ({"gid": 1, "width": 32, "height": 48}, tileset(SHIFT), (124, 20)),
        ({"gid": 1, "rotation": 90}, tileset(SHIFT), (110, 62)),
    ],
)
def test_the_center_is_where_tiled_draws_it(tmp_path, attributes, tiles, center):
    thing = tag("object", name="it", x=100, y=50, **attributes)
    level = load(write_map(tmp_path, objects("O", thing), tilesets=tiles))
    assert level.find("it").center == pytest.approx(center)


def test_a_polygons_center_is_that_of_its_bounds(tmp_path):
    thing = tag("object", tag("polygon", points="0,0 -10,4 30,20"), name="it", x=10, y=5)
    found = load(write_map(tmp_path, objects("O", thing))).find("it")
    assert (found.shape, found.rect, found.center) == ("polygon", (0, 5, 40, 20), (20, 15))


def test_a_tile_object_inherits_from_its_tile(tmp_path):
    tiles = tileset(tile(0, type="enemy", props={"life": 3, "speed": 1}))
    path = write_map(tmp_path, objects("O", box(gid=1, props={"life": 9})), tilesets=tiles)
    assert load(path).find("enemy").properties == {"life": 9, "speed": 1}


@pytest.mark.parametrize("is_in_map", [True, False])
def test_a_template_numbers_its_tiles_in_its_own_way(tmp_path, is_in_map):
    (tmp_path / "sub").mkdir()
    (tmp_path / "b.tsx").write_text(tileset(tile(2, type="wall"), name="b", firstgid=None))
    content = tag("tileset", firstgid=1, source="..\\b.tsx"), tag("object", gid=3 | 1 << 31)
    (tmp_path / "sub" / "a.tx").write_text(tag("template", *content))
    tiles = tileset() + tag("tileset", firstgid=10, source="b.tsx") * is_in_map
    thing = tag("object", template="sub\\a.tx", x=16, y=16)
    level = load(write_map(tmp_path, objects("O", thing), tilesets=tiles))
    assert (str(level.grid), level.find("wall").tileset) == (".#.\n...", "b")


def test_an_object_inherits_from_its_template(tmp_path):
    crate = tag("object", name="crate", width=32, height=16, props={"solid": True})
    (tmp_path / "crate.tx").write_text(tag("template", crate))
    crates = (
        tag("object", template="crate.tx", x=16, y=0),
        tag("object", template="crate.tx", x=0, y=16, width=16, height=16),
        tag("object", template="crate.tx", x=32, y=16, props={"solid": False}),
    )
    path = write_map(tmp_path, objects("O", *crates))
    assert cells(path) == ".## #.."
    assert len(load(path).find_all("crate")) == 3

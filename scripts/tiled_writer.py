"""Writes Tiled maps and tilesets."""

from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import pygame
from draw_art import MAPS

TYPES = {bool: "bool", float: "float", str: "string", int: "object"}


def add(parent, tag, properties=None, **attributes):
    element = SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})
    if properties:
        group = SubElement(element, "properties")
        for name, value in properties.items():
            add(group, "property", name=name, type=TYPES[type(value)], value=str(value).lower())
    return element


def save(root, name):
    indent(root, " ")
    ElementTree(root).write(MAPS / name, "UTF-8", xml_declaration=True)


def write_tileset(name, side, properties_by_id):
    width, height = pygame.image.load(MAPS / f"{name}.png").get_size()
    sizes = {"tilewidth": side, "tileheight": side, "columns": width // side}
    count = width * height // side**2
    root = add(Element(""), "tileset", version=1.8, name=name, tilecount=count, **sizes)
    add(root, "image", source=f"{name}.png", width=width, height=height)
    for tile, properties in properties_by_id.items():
        add(root, "tile", properties, id=tile)
    save(root, f"{name}.tsx")


class Plan:
    """A map in the making, from a picture with a character to each tile."""

    def __init__(self, picture, tileset, side, orientation="orthogonal", **attributes):
        rows = picture.split()
        self.marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        self.size = {"width": len(rows[0]), "height": len(rows)}
        assert len(self.marks) == len(rows[0]) * len(rows), "the rows differ in length"
        attributes |= self.size | {"tilewidth": side, "tileheight": side}
        self.root = add(Element(""), "map", version=1.8, orientation=orientation, **attributes)
        add(self.root, "tileset", firstgid=1, source=f"{tileset}.tsx")
        self.layers = self.objects = 0

    def cells(self, marks):
        return [cell for cell, mark in self.marks.items() if mark in marks]

    def tiles(self, name, ids, **properties):
        """Adds a tile layer. `ids` maps cells to tile ids."""
        self.layers += 1
        layer = add(self.root, "layer", properties, id=self.layers, name=name, **self.size)
        columns, rows = map(range, self.size.values())
        lines = (",".join(str(ids.get((x, y), -1) + 1) for x in columns) for y in rows)
        add(layer, "data", encoding="csv").text = "\n" + ",\n".join(lines) + "\n"

    def group(self, name):
        self.layers += 1
        return add(self.root, "objectgroup", id=self.layers, name=name)

    def thing(self, group, properties=None, **attributes):
        """Adds an object, which is a point unless it has a width."""
        self.objects += 1
        element = add(group, "object", properties, id=self.objects, **attributes)
        if "width" not in attributes:
            add(element, "point")

    def write(self, name):
        self.root.set("nextlayerid", str(self.layers + 1))
        self.root.set("nextobjectid", str(self.objects + 1))
        save(self.root, f"{name}.tmx")

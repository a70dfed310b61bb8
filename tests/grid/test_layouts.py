"""The pixels of every layout, against shapely. tests/tiled compares them with Tiled's."""

import itertools

import numpy as np
import pytest
import shapely

import pathkit as pk
from pathkit.draw.shading import geometry_of

STAGGERS = [{"stagger_axis": a, "stagger_index": i} for a in "xy" for i in ("odd", "even")]
LAYOUTS = [
    pk.Layout(offset=(3, -2)),
    pk.Layout("oblique", skew=(5, -3)),
    pk.Layout("isometric"),
    *(pk.Layout("staggered", **each) for each in STAGGERS),
    *(pk.Layout("hexagonal", hex_side=5, **each) for each in STAGGERS),
    pk.Layout("hexagonal", hex_side=0),
    pk.Layout("hexagonal", offset=(0.5, 7)),
]


@pytest.fixture(params=LAYOUTS, ids=lambda layout: layout.orientation)
def grid(request):
    return pk.Grid(5, 4, layout=request.param, tile_size=(15, 11), origin=(-3, -1))


def polygons(grid):
    cells = itertools.product(range(-3, 2), range(-1, 3))
    return {cell: shapely.Polygon(grid.outline(cell)) for cell in cells}


def test_cells_tile_the_plane_within_their_bounds(grid):
    shapes = polygons(grid)
    whole = shapely.union_all(list(shapes.values()), grid_size=1e-6)
    assert (whole.geom_type, len(whole.interiors)) == ("Polygon", 0)
    assert whole.area == pytest.approx(sum(shape.area for shape in shapes.values()))
    x, y, width, height = geometry_of(grid).bounds()
    assert whole.bounds == pytest.approx((x, y, x + width, y + height))
    for cell, shape in shapes.items():
        assert grid.center(cell) == pytest.approx(shape.centroid.coords[0])


def test_a_pixel_lies_in_the_outline_of_its_cell(grid):
    for pixel in np.random.default_rng(0).uniform(-90, 90, (500, 2)):
        assert shapely.contains_xy(shapely.Polygon(grid.outline(grid.cell_at(pixel))), *pixel)


def test_cells_in_a_rectangle(grid):
    rng, shapes = np.random.default_rng(1), polygons(grid)
    for _ in range(100):
        x, y = np.rint(grid.center((-1, 0)) + rng.uniform(-45, 25, 2))
        width, height = rng.integers(1, 40, 2)
        areas = shapely.area(
            shapely.intersection(list(shapes.values()), shapely.box(x, y, x + width, y + height))
        )
        expected = {cell for cell, area in zip(shapes, areas, strict=True) if area > 1e-9}
        assert set(grid.cells_in((x, y, width, height))) == expected


def test_neighbours_touch(grid):
    if grid.layout.hex_side == 0:
        pytest.skip("two sides of these hexagons have no length")
    shapes = polygons(grid)
    for cell, shape in shapes.items():
        touching = {other for other in shapes if shape.distance(shapes[other]) < 1e-9} - {cell}
        # At the edge of a staggered grid, a diagonal may lack the cells beside it.
        assert set(grid.for_unit(corners="squeeze").neighbors(cell)) == touching

"""Turns the `where` of an edit into nodes, checking all of it before anything changes."""

from array import array
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.buffers import Ints
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.arrays import checked_array
from pathkit.grid.geometry import Numbers
from pathkit.grid.lattice import Lattice

type Where = Numbers | Iterable[Numbers]

FORMS = "where must be a cell, a sequence of cells or a bool mask of the grid's shape"


def nodes_in(where: Any, lattice: Lattice) -> Ints:
    """The nodes of a cell, a sequence or an array of cells, or a bool mask of the grid's shape."""
    is_pair = type(where) is tuple and len(where) == 2 and type(where[0]) is int
    if is_pair or (type(where) is not list and checks.pygame_class(where) == "Vector2"):
        return memoryview(array("i", (lattice.node_of("cell", where),)))
    if hasattr(where, "__array__") and (cells := np.asanyarray(where)).ndim == 2:
        cells = checks.plain_array("the array", cells)
        if cells.dtype.kind != "O":
            return _nodes_in_array(cells, lattice)
        where = cells.tolist()
    items = where if type(where) is list else _items_of(where)
    if items and type(first := items[0]) is not tuple:
        is_flat = not hasattr(first, "__len__")
        if hasattr(first, "rect") or hasattr(first, "colliderect") or (is_flat and len(items) == 4):
            raise _not_cells(where)
        if is_flat:
            items = [where]
    if items and items[0] is not where and _is_row_of_bools(items[0]):
        return _nodes_in_array(checked_array(items), lattice)
    return memoryview(array("i", [lattice.node_of("cell", cell) for cell in items]))


def _items_of(where: Any) -> list[Any]:
    """The items of any iterable but a list. It refuses images, mappings and ambiguous tuples."""
    if type(where) is tuple and not (where and isinstance(where[0], np.ndarray)):
        return list(where)
    checks.not_an_image("where", where)
    try:
        iterator = iter(where)
    except TypeError:
        raise _not_cells(where) from None
    if isinstance(where, tuple | Mapping):
        checks.points("the cells", where)
    return list(iterator)


def _not_cells(where: object) -> ArgumentTypeError:
    return ArgumentTypeError(
        f"{FORMS}, not {checks.show(where)}; grid.cells_in(rect) gives a rectangle's cells"
    )


def _is_row_of_bools(row: Any) -> bool:
    is_row = isinstance(row, (list, tuple)) or (isinstance(row, np.ndarray) and row.ndim == 1)
    return is_row and all(isinstance(item, (bool, np.bool_)) for item in row)


def _nodes_in_array(where: NDArray[Any], lattice: Lattice) -> Ints:
    """The nodes of a 2-D array: a bool mask, or a row of (x, y) for each cell."""
    shape = (lattice.height, lattice.width)
    if where.dtype.kind == "b":
        if where.shape != shape:
            raise ArgumentError(
                f"the mask has shape {where.shape}, but the grid's (height, width) is {shape}"
                + ("; if it is indexed [x, y], pass its .T" if where.shape == shape[::-1] else "")
            )
        return np.flatnonzero(where).astype(np.intc).data
    if where.shape[1] != 2 or where.dtype.kind not in "iuf" or _is_mask_of_numbers(where, shape):
        raise ArgumentTypeError(
            f"{FORMS}, not an array of {where.dtype} with shape {where.shape}; "
            "astype(bool) makes a mask"
        )
    places = where.astype(np.float64) - lattice.cell_of(0)
    valid = (places >= 0) & (places < shape[::-1]) & (where == np.floor(where))
    if not valid.all():
        faulty = where[valid.all(axis=1).argmin()]
        lattice.node_of("cell", tuple(faulty.tolist()))  # This raises the error.
    nodes: NDArray[np.intc] = (places[:, 1] * lattice.width + places[:, 0]).astype(np.intc)
    return nodes.data


def _is_mask_of_numbers(where: NDArray[Any], shape: tuple[int, int]) -> bool:
    """Whether an array of shape (n, 2) is a mask of 0 and 1, rather than a list of cells.

    On a grid two cells wide it could be either. A repeated row shows that it is a mask.
    """
    if where.shape != shape or not np.isin(where, (0, 1)).all():
        return False
    return len(np.unique(where, axis=0)) < len(where)

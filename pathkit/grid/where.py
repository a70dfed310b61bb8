"""Turns the `where` of an edit into nodes, checking all of it before anything changes."""

from array import array
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.buffers import Ints
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.arrays import checked_array
from pathkit.grid.geometry import Numbers
from pathkit.grid.lattice import Lattice

Where: TypeAlias = Numbers | Iterable[Numbers]

FORMS = "where must be a cell, a sequence of cells or a bool mask of the grid's shape"


def nodes_in(where: Any, lattice: Lattice) -> Ints:
    if type(where) is tuple and len(where) == 2 and type(where[0]) is int:
        return memoryview(array("i", (lattice.node_of("cell", where),)))
    if hasattr(where, "__array__") and np.ndim(where) == 2:
        return _nodes_in_array(np.asarray(where), lattice)
    try:
        iterator = iter(where)
    except TypeError:
        raise ArgumentTypeError(f"{FORMS}, not {checks.show(where)}") from None
    items = list(iterator)
    if items and not hasattr(items[0], "__len__"):
        if len(items) == 4:
            raise ArgumentTypeError(
                f"{FORMS}, not {checks.show(where)}; grid.cells_in(rect) gives a rectangle's cells"
            )
        items = [where]
    elif items and _is_row_of_bools(items[0]):
        return _nodes_in_array(checked_array(items), lattice)
    return memoryview(array("i", [lattice.node_of("cell", cell) for cell in items]))


def _is_row_of_bools(row: Any) -> bool:
    return isinstance(row, list | tuple | np.ndarray) and all(
        isinstance(item, bool | np.bool_) for item in row
    )


def _nodes_in_array(where: NDArray[Any], lattice: Lattice) -> Ints:
    shape = (lattice.height, lattice.width)
    if where.dtype.kind == "b":
        if where.shape != shape:
            raise ArgumentError(
                f"the mask has shape {where.shape}, but the grid's (height, width) is {shape}"
            )
        return np.flatnonzero(where).astype(np.intc).data
    if where.shape[1] != 2 or where.dtype.kind not in "iuf":
        raise ArgumentTypeError(
            f"{FORMS}, not an array of {where.dtype} with shape {where.shape}; "
            "astype(bool) makes a mask"
        )
    places = where.astype(np.float64) - lattice.cell_of(0)
    valid = (places >= 0) & (places < shape[::-1]) & (where == np.floor(where))
    if not valid.all():
        faulty = where[valid.all(axis=1).argmin()]
        lattice.node_of("cell", tuple(faulty.tolist()))  # This names the fault.
    nodes: NDArray[np.intc] = (places[:, 1] * lattice.width + places[:, 0]).astype(np.intc)
    return nodes.data

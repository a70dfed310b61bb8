"""Checks the arrays and costs that grids are made from."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.errors import ArgumentError, ArgumentTypeError
from pathkit.grid.geometry import checked_size

# Within these, no path's cost can overflow, even in a search's tiny units.
LEAST_COST, GREATEST_COST = 1e-100, 1e100

ALL_COST_ONE = np.zeros(0)  # Stands in for the own costs, which take no memory until one is set.


def checked_array(source: Any) -> NDArray[Any]:
    """`source` as a 2-D array of numbers or bools, without NaN. It may share `source`'s memory."""
    if isinstance(source, str):
        raise ArgumentTypeError("a grid's array cannot be a string; Grid.from_text reads text")
    check_rows(source)
    try:
        array = np.asanyarray(source)
    except ValueError:
        raise ArgumentError(f"the array is ragged: {describe_ragged(source)}") from None
    array = checks.plain_array("the array", array)
    if array.dtype.kind not in "biuf":
        raise ArgumentTypeError(
            f"a grid's array must hold numbers or bools, not {checks.show(source)}; "
            "Grid.from_tiles reads rows of anything"
        )
    check_shape(array)
    if array.dtype.kind == "f":
        _refuse_any(np.isnan(array), "is NaN")
    return array


def check_rows(source: object) -> None:
    """Refuses objects that NumPy would misread as rows of cells, such as Rects and images."""
    checks.not_an_image("a grid's rows", source)
    is_listed = isinstance(source, list | tuple)
    for each in source if isinstance(source, list | tuple) else (source,):
        if kind := checks.pygame_class(each):
            raise ArgumentTypeError(
                f"a pygame {kind} is not {'a row' if is_listed else 'rows'} of cells; "
                "Grid.from_rects reads rects and sprites, and grid.block takes cells"
            )
        if is_listed and isinstance(each, np.ndarray) and type(each) is not np.ndarray:
            checks.plain_array("a row", each)


def check_shape(array: NDArray[Any]) -> None:
    """Refuses an array that is empty, not 2-D, or too large for a grid."""
    if array.size == 0:
        raise ArgumentError(f"the array is empty: its shape is {array.shape}")
    if array.ndim != 2:
        raise ArgumentError(
            f"a grid's array must be 2-D, indexed [y, x]; this one is {array.ndim}-D, "
            f"of shape {array.shape}"
        )
    checked_size(array.shape[1], array.shape[0])


def split_costs(source: Any) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """New arrays of own costs and walls. A wall's own cost, for when it is unblocked, is 1."""
    array = checked_array(source)
    if array.dtype.kind == "b":
        raise ArgumentTypeError(
            "costs cannot be bools; use Grid.from_occupancy (true is blocked) "
            "or Grid.from_walkable (true is open)"
        )
    costs = np.array(array, np.float64, order="C")
    walls = (costs <= 0) | (costs == math.inf)
    np.putmask(costs, walls, 1)
    _refuse_any(
        (costs < LEAST_COST) | (costs > GREATEST_COST),
        f"is outside the costs from {LEAST_COST:g} to {GREATEST_COST:g}; a wall is 0 or inf",
    )
    return costs, walls


def checked_cost(name: str, value: object) -> float:
    """One cost. Zero is refused, as it could mean free as well as blocked."""
    cost = checks.number(name, value)
    if not (LEAST_COST <= cost <= GREATEST_COST or cost == math.inf):
        raise ArgumentError(
            f"{name} must be positive ({LEAST_COST:g} to {GREATEST_COST:g}), "
            f"or inf to block, not {checks.show(value)}"
        )
    return cost


def checked_cost_map(
    name: str, costs: object, keys: str, example: str, checked_key: Any = lambda key: key
) -> dict[Any, float]:
    """An option that maps something to costs. The error calls the keys `keys`."""
    if not isinstance(costs, Mapping):
        raise ArgumentTypeError(
            f"{name} must map {keys} to costs, as {example} does, not {checks.show(costs)}"
        )
    return {checked_key(k): checked_cost(f"{name}[{checks.show(k)}]", c) for k, c in costs.items()}


def _refuse_any(faults: NDArray[np.bool_], complaint: str) -> None:
    """Raises an error that names the first element at which `faults` is true, if any is."""
    if faults.any():
        row, column = divmod(int(faults.argmax()), faults.shape[1])
        raise ArgumentError(f"array[{row}, {column}] {complaint}")


def describe_ragged(rows: Any) -> str:
    """Says, for an error message, which row first differs in length from row 0."""
    lengths = [len(row) if hasattr(row, "__len__") else 1 for row in rows]
    for index, length in enumerate(lengths):
        if length != lengths[0]:
            return f"row {index} has length {length}, but row 0 has length {lengths[0]}"
    return "every row must be a sequence of plain numbers"

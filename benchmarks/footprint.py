"""What pathkit costs to import, and how time and memory grow with the map."""

import os
import subprocess
import sys
import tracemalloc
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

import pathkit as pk
from benchmarks.maps import Inputs, rooms
from benchmarks.timing import duration, print_table, report, side_by_side, timed

SIDES = (256, 1024, 4096, 8192)
MOST_BYTES = 48
MOST_GROWTH = 2
"""Of the time for a cell, as a large map is further from the cache."""

MOST_PREPARED = 0.5, 64e6
"""The seconds and bytes that preparing 512 x 512 may take."""


def importing(inputs: Inputs) -> bool:
    def run(module: str) -> int:
        return subprocess.run(
            [sys.executable, "-c", f"import {module}"], env=environment, check=True
        ).returncode

    with TemporaryDirectory() as folder:
        # An installed package has its bytecode, which a checkout may lack.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        ours, theirs = partial(run, "pathkit"), partial(run, "numpy")
        ours()
        row = side_by_side("import", ours, "numpy", theirs, [()] * 16, np.testing.assert_equal)
    return report("Starting Python and importing", [row], {"numpy": 1 / 1.5})


def scale(inputs: Inputs) -> bool:
    lines, sizes, times = [], [], {}
    for side in SIDES:
        is_open = rooms(inputs.random(), side)
        # Going first, this also takes the wait while a virtual machine's host supplies memory.
        tracemalloc.start()
        grid, _ = _build_and_cross(is_open)
        sizes.append(tracemalloc.get_traced_memory()[0] / side**2)
        tracemalloc.stop()
        del grid
        seconds = np.median([_build_and_cross(is_open)[1] for _ in range(3)], axis=0)
        times[side] = seconds.sum() / side**2
        lines.append([f"{side} x {side}", *map(duration, seconds), f"{sizes[-1]:.1f}"])
    heads = ["", "New grid", "First route across", "Next route across", "Bytes a cell"]
    print_table("Rooms of growing size", heads, lines)
    growth = times[4096] / times[256]
    is_met = max(sizes) <= MOST_BYTES and growth <= MOST_GROWTH
    print(f"A cell takes {growth:.2f} times as long on 4096 x 4096 as on 256 x 256.")
    print(
        f"Target: {MOST_BYTES} bytes a cell, and {MOST_GROWTH}x. {'Met' if is_met else 'MISSED'}."
    )
    return _preparing(inputs) and is_met


def _build_and_cross(is_open: NDArray[np.bool_]) -> tuple[pk.Grid, list[float]]:
    last = len(is_open) - 1
    building, grid = timed(pk.Grid.from_walkable, is_open)
    first, path = timed(pk.find_path, grid, (1, 1), (last, last))
    again, _ = timed(pk.find_path, grid, (last, 1), (1, last))
    assert path.found
    return grid, [building, first, again]


def _preparing(inputs: Inputs) -> bool:
    lines, is_met = [], True
    for each in [*inputs.uniform_maps(), *inputs.mixed_maps()]:
        if each.costs.shape == (512, 512):
            seconds, _ = timed(pk.prepare, pk.Grid.from_costs(each.costs))
            grid = pk.Grid.from_costs(each.costs)
            tracemalloc.start()
            pk.prepare(grid)
            size, peak = tracemalloc.get_traced_memory()
            tracemalloc.stop()
            is_met &= seconds < MOST_PREPARED[0] and peak < MOST_PREPARED[1]
            lines.append(
                [each.name, duration(seconds), f"{size / 1e6:.0f} MB", f"{peak / 1e6:.0f} MB"]
            )
    print_table("Preparing", ["", "Time", "Kept", "Peak"], lines)
    print("Target: {} s and {:,.0f} bytes.".format(*MOST_PREPARED), "Met." if is_met else "MISSED.")
    return is_met

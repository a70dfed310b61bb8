"""What pathkit costs to import, and how time and memory grow with the map."""

import os
import subprocess
import sys
import tracemalloc
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np

import pathkit as pk
from benchmarks.maps import Inputs, rooms
from benchmarks.timing import duration, print_table, report, side_by_side, timed

SIDES = (256, 1024, 4096, 8192)
MOST_BYTES = 48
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
    lines, is_met = [], True
    for side in SIDES:
        is_open = rooms(inputs.random(), side)
        tracemalloc.start()
        building, grid = timed(pk.Grid.from_walkable, is_open)
        first, path = timed(pk.find_path, grid, (1, 1), (side - 1, side - 1))
        again, _ = timed(pk.find_path, grid, (side - 1, 1), (1, side - 1))
        per_cell = tracemalloc.get_traced_memory()[0] / side**2
        tracemalloc.stop()
        assert path.found
        is_met &= per_cell <= MOST_BYTES
        lines.append(
            [f"{side} x {side}", *map(duration, (building, first, again)), f"{per_cell:.1f}"]
        )
    heads = ["", "New grid", "First route across", "Next route across", "Bytes a cell"]
    print_table("Rooms of growing size", heads, lines)
    print(f"Target: {MOST_BYTES} bytes a cell. {'Met' if is_met else 'MISSED'}.")
    return _preparing(inputs) and is_met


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

"""Runs the chosen workloads. Exits with 1 if a target is missed."""

import argparse
import sys
from pathlib import Path

import pathkit as pk

if not pk.COMPILED:
    sys.exit("The benchmarks need pathkit compiled.")

from benchmarks import (
    chart,
    crowds,
    footprint,
    graphs,
    live,
    loading,
    puzzles,
    routes,
    scenes,
    timing,
    variety,
)
from benchmarks.maps import Inputs

WORKLOADS = {
    "uniform": routes.uniform,
    "four": routes.four_connected,
    "mixed": routes.mixed,
    "astar": routes.astar,
    "prepared": routes.prepared,
    "new-grid": routes.new_grid,
    "import": footprint.importing,
    "scale": footprint.scale,
    "short": routes.short,
    "doors": live.doors,
    "siege": live.siege,
    "sealed": live.sealed,
    "fields": live.fields,
    "local": live.local,
    "ignoring": live.ignoring,
    "threads": live.threads,
    "variety": variety.variety,
    "crowds": crowds.crowds,
    "scenes": lambda inputs: scenes.scenes(),
    "loading": lambda inputs: loading.loading(inputs.seed),
    "graph-dijkstra": graphs.dijkstra,
    "graph-astar": graphs.astar,
    "15-puzzle": puzzles.fifteen,
    "graphfinder": puzzles.against_graphfinder,
    "24-puzzle": puzzles.twenty_four,
}

parser = argparse.ArgumentParser(prog="run.py bench", description=__doc__)
parser.add_argument("workloads", nargs="*", choices=list(WORKLOADS), help="default: all")
parser.add_argument("--maps", type=Path, help="a folder of Moving AI maps; default: generate some")
parser.add_argument(
    "--puzzles", type=Path, help="a folder with korf100.txt and korf_felner50.txt; default: shuffle"
)
parser.add_argument("--queries", type=int, default=200, help="for each map; default: 200")
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--all-peers", action="store_true", help="add the slower peers too")
parser.add_argument("--chart", type=Path, metavar="FILE", help="save a picture of the ratios")
options = parser.parse_args()
if options.maps and not any(options.maps.glob("*.map")):
    parser.error(f"there are no .map files in {options.maps}")
inputs = Inputs(options.maps, options.queries, options.seed, options.all_peers, options.puzzles)
results = [WORKLOADS[name](inputs) for name in options.workloads or WORKLOADS]
if options.chart:
    chart.save(options.chart, timing.outcomes)
sys.exit(0 if all(results) else 1)

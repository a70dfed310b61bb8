"""Checks and tidies a path that was pieced together while its grid changed."""

import math

import cython

from pathkit.buffers import IntList
from pathkit.routing.engine.solver import Query
from pathkit.routing.paths import results
from pathkit.routing.paths.grid_path import GridPath
from pathkit.search.path import Status


def first_break(query: Query, nodes: IntList) -> cython.int:
    """The first of the nodes from which the next step is illegal now, or -1."""
    step: cython.int
    query.trail.load(query.space, nodes)
    for step in range(len(nodes) - 1):
        if query.trail.step_cost(nodes[step], nodes[step + 1]) == math.inf:
            return step
    return -1 if query.table.is_open(nodes[0]) else 0


def mended_path(query: Query, nodes: IntList, status: Status) -> GridPath:
    """For steps that are all legal."""
    query.trail.load(query.space, nodes)
    query.trail.cut_loops()
    if query.is_any_angle:
        query.trail.pull_tight()
    else:
        query.trail.straighten()
        query.trail.cut_loops()
    return results.path_of(query.trail, query.trail.tally(), status, query.expanded, math.inf)

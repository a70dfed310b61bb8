"""The algorithms for a route, behind one interface, and the choice between them."""

import math

import cython

from pathkit.routing.config import SearchConfig
from pathkit.routing.engine.scratch import Scratch
from pathkit.routing.paths.reconstruct import PathBuffer
from pathkit.routing.paths.straighten import AnyAngleStraightener, Straightener
from pathkit.routing.spaces.astar import GridSpace
from pathkit.routing.spaces.ida_star import GridIdaSpace
from pathkit.routing.spaces.theta_star import AnyAngleSteps, ThetaStarSpace
from pathkit.search import reopening
from pathkit.search.best_first import BestFirst
from pathkit.search.ida_star import IdaStar
from pathkit.search.options import weighted_bound

INFINITY = cython.declare(cython.double, math.inf)
REOPEN = cython.declare(cython.int, reopening.REOPEN)


class Strategy:
    """The best-first loop on a space. On a plain `GridSpace` that is A*, Dijkstra, BFS or DFS."""

    def __init__(self, scratch: Scratch, space: GridSpace, straightener: Straightener) -> None:
        self.scratch = scratch
        self.loop: BestFirst = scratch.loop
        self.space = space
        self.straightener = straightener
        self.path: PathBuffer = straightener.path

    def begin(self, config: SearchConfig, start: cython.int) -> None:
        """Begins a search towards the scratch space's goals."""
        self.config = config
        self.scratch.begin(self.space, config, config.rule)
        self.loop.add_start(start, 0.0)

    def restart(self, start: cython.int) -> cython.int:
        """Begins another search with the same config, which must be routine. It needs no GIL."""
        self.space.follow_goals()
        self.scratch.tree.restart()
        self.loop.restart()
        return self.loop.add_start(start, 0.0)

    def run(self, budget: cython.longlong) -> cython.bint:
        """Makes at most `budget` expansions, and returns whether the search has ended."""
        return self.loop.run(budget)

    def expansions(self) -> cython.longlong:
        return self.loop.expanded

    def was_cut_short(self) -> cython.bint:
        """Whether a search that found no path left some ways untried."""
        return self.scratch.tree.hit_cost_limit or self.loop.gave_up

    def build_path(self) -> cython.bint:
        """Puts the finished path in `path`. False if the search found none."""
        if not self.reconstruct():
            return False
        if self.space.overestimate < INFINITY:  # Or a line could cross what a heuristic pruned.
            self.straightener.straighten()
        if not self.config.is_exact or self.space.table.links.count:  # Links may cost nothing.
            self.path.cut_loops(self.scratch.tree)
        return True

    def reconstruct(self) -> cython.bint:
        """As `build_path`, for the path just as the search found it."""
        if self.loop.goal:
            self.path.reconstruct(self.space, self.loop.goal, False)
        return self.loop.goal != 0

    def bound(self) -> float:
        """A proven limit on the path's cost over the optimum."""
        if self.config.is_exact:
            return 1.0
        if self.config.algorithm == "dfs":
            return INFINITY
        if self.config.algorithm == "bfs":  # No path has fewer steps.
            table = self.space.table
            longest: float = table.diagonal_cost if table.has_diagonals else 1.0
            spread: float = table.cost_range.greatest / table.cost_range.least
            return INFINITY if table.links.count else spread * longest
        overestimate = self.space.overestimate
        if self.space.has_function:
            overestimate = round(overestimate, 7)  # Leaves out the rounding in the search's units.
        return weighted_bound(self.config.w, overestimate)

    def nodes(self, closed: cython.bint) -> list[int]:
        """The closed nodes or the open ones, for a visualiser."""
        return self.loop.reached(closed)


class JumpPointStrategy(Strategy):
    """JPS. With an inadmissible heuristic it gives up if it reopens too many nodes."""

    def begin(self, config: SearchConfig, start: cython.int) -> None:
        self.config = config
        # A jump point reached by a dearer way may have pruned moves that the best way needs.
        self.scratch.begin(self.space, config, REOPEN)
        self.loop.may_give_up = config.fallback is not None
        self.loop.add_start(start, 0.0)


class ThetaStarStrategy(Strategy):
    """Theta*, whose path is only its turning points."""

    def reconstruct(self) -> cython.bint:
        if self.loop.goal:
            self.path.reconstruct(self.space, self.loop.goal, True)
        return self.loop.goal != 0

    def bound(self) -> float:
        return INFINITY


class IdaStarStrategy(Strategy):
    """IDA*, which runs its own loop in place of the best-first one."""

    def __init__(self, scratch: Scratch, space: GridSpace) -> None:
        Strategy.__init__(self, scratch, space, scratch.straightener)
        self.ida_space = GridIdaSpace(space)
        self.ida_star = IdaStar()

    def begin(self, config: SearchConfig, start: cython.int) -> None:
        self.config, self.start = config, start
        self.scratch.begin(self.space, config, config.rule)
        self.ida_space.begin(start)
        self.ida_star.begin(self.ida_space, config.w, self.space.estimate(start))
        self.ida_star.limit_cost(self.scratch.tree.max_cost, self.scratch.tree.trust)

    def run(self, budget: cython.longlong) -> cython.bint:
        return self.ida_star.run(budget)

    def expansions(self) -> cython.longlong:
        return self.ida_star.expanded

    def was_cut_short(self) -> cython.bint:
        return self.ida_star.hit_cost_limit

    def reconstruct(self) -> cython.bint:
        if self.ida_star.found:
            with cython.gil:
                self.path.load(self.nodes(True))
        return self.ida_star.found

    def nodes(self, closed: cython.bint) -> list[int]:
        """It keeps no lists, so the path to where it stands, or to the goal, counts as closed."""
        if not closed:
            return []
        if self.ida_star.found:
            return [self.start, *self.ida_star.route()]
        return [self.start] + [self.ida_star.path[depth] for depth in range(self.ida_star.depth)]


class Strategies:
    """One of each strategy, all on the same scratch space. The rare ones are made on first need."""

    def __init__(self, scratch: Scratch) -> None:
        self.scratch = scratch
        space = GridSpace(scratch.tree, scratch.goals)
        self.stepwise = Strategy(scratch, space, scratch.straightener)
        self.jump_point = JumpPointStrategy(scratch, scratch.jump_space, scratch.straightener)
        self.theta_star: Strategy | None = None
        self.ida_star: Strategy | None = None

    def choose(self, config: SearchConfig) -> Strategy:
        """The one for a config, on the grid as it is now and for the goals that have been set."""
        scratch: Scratch = self.scratch
        if config.is_ida_star:
            self.ida_star = self.ida_star or IdaStarStrategy(scratch, self.stepwise.space)
            return self.ida_star
        if config.is_any_angle:
            self.theta_star = self.theta_star or ThetaStarStrategy(
                scratch,
                ThetaStarSpace(scratch.tree, scratch.goals),
                AnyAngleStraightener(PathBuffer(AnyAngleSteps(scratch.table))),
            )
            return self.theta_star
        # Jumps stop in the box round the goals, so a large one leaves them little to gain.
        box: float = scratch.goals.right - scratch.goals.left
        box *= scratch.goals.bottom - scratch.goals.top
        may_jump: cython.bint = config.may_jump and scratch.table.lattice.is_square
        if may_jump and scratch.jump_space.is_worthwhile(-INFINITY if config.must_jump else box):
            return self.jump_point
        return self.stepwise

"""Runs either loop from Python, in turns short enough for Ctrl-C to act at once."""

import cython

from pathkit.search.best_first import BestFirst
from pathkit.search.ida_star import IdaStar
from pathkit.search.path import Status
from pathkit.search.slicing import let_python_run

EXPANSIONS_PER_TURN = cython.declare(cython.const[cython.longlong], 1 << 11)
FOUND, LIMIT, UNREACHABLE = Status.FOUND, Status.LIMIT, Status.UNREACHABLE


class Runner:
    """One interface to both loops. A subclass holds its loop as `search`; the owner begins it."""

    def advance(self, budget: cython.longlong) -> Status | None:
        """Makes at most `budget` expansions. Returns how the search ended, or None."""
        while budget > EXPANSIONS_PER_TURN:
            status = self._turn(EXPANSIONS_PER_TURN)
            if status is not None:
                return status
            budget -= EXPANSIONS_PER_TURN
            let_python_run()
        return self._turn(budget)

    def expanded(self) -> cython.longlong:
        raise NotImplementedError

    def _turn(self, budget: cython.longlong) -> Status | None:
        """As `advance`, in one call of the loop."""
        raise NotImplementedError


class BestFirstRunner(Runner):
    def __init__(self) -> None:
        self.search = BestFirst()

    def expanded(self) -> cython.longlong:
        return self.search.expanded

    def _turn(self, budget: cython.longlong) -> Status | None:
        if not self.search.run(budget):
            return None
        if self.search.goal:
            return FOUND
        return LIMIT if self.search.tree.hit_cost_limit else UNREACHABLE


class IdaStarRunner(Runner):
    def __init__(self) -> None:
        self.search = IdaStar()

    def expanded(self) -> cython.longlong:
        return self.search.expanded

    def _turn(self, budget: cython.longlong) -> Status | None:
        if not self.search.run(budget):
            return None
        if self.search.found:
            return FOUND
        return LIMIT if self.search.hit_cost_limit else UNREACHABLE

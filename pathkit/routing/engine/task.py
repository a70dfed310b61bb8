"""Runs a search in turns, so that Ctrl-C acts at once and other threads can run meanwhile."""

import cython

from pathkit.search.slicing import let_python_run

EXPANSIONS_PER_TURN = cython.declare(cython.const[cython.longlong], 1 << 15)
EXPANSIONS_PER_TURN_WITHOUT_GIL = cython.declare(cython.const[cython.longlong], 1 << 19)


class Task:
    """A search that can pause. A subclass gives `solve` and `expansions`, which need no GIL.

    Attributes:
        needs_gil: It calls Python all the time, and so keeps the GIL however long it runs.
        is_consistent: The last call of `advance` returned, so no exception has left it half done.
    """

    def __init__(self) -> None:
        self.is_done = self.is_consistent = self.needs_gil = False

    @property
    def expanded(self) -> int:
        """`expansions`, for code that is not compiled."""
        return self.expansions()

    def solve(self, budget: cython.longlong) -> cython.bint:
        """Makes at most `budget` expansions. Sets `is_done`, and returns it."""
        return True

    def expansions(self) -> cython.longlong:
        return 0

    def advance(self, budget: cython.longlong, with_gil: cython.int = 1 << 15) -> cython.bint:
        """As `solve`, for a caller that holds the GIL.

        Getting the GIL back can take milliseconds, so it is kept for the first `with_gil`
        expansions of the search, and for a budget smaller than that.
        """
        count: cython.longlong = self.expansions()
        end: cython.longlong = count + budget
        self.is_consistent = False
        while not (self.is_done or self._take_turn(end - count, with_gil, with_gil - count)):
            count = self.expansions()
            if count == end:
                break
            let_python_run()
        self.is_consistent = True
        return self.is_done

    def _take_turn(
        self, budget: cython.longlong, with_gil: cython.int, left: cython.longlong
    ) -> cython.bint:
        """`left` is how many of the `with_gil` expansions have yet to be made."""
        is_done: cython.bint
        if left > 0 or budget < with_gil or self.needs_gil:
            return self.solve(min(budget, left if left > 0 else EXPANSIONS_PER_TURN))
        with cython.nogil:
            is_done = self.solve(min(budget, EXPANSIONS_PER_TURN_WITHOUT_GIL))
        return is_done

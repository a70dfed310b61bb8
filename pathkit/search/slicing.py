"""Time slicing: running a search a little at a time.

This module must stay uncompiled, for the sake of `let_python_run`.
"""

import time
from abc import ABC, abstractmethod

from pathkit import checks
from pathkit.compiled import COMPILED
from pathkit.search.options import MOST_EXPANSIONS

EXPANSIONS_PER_CLOCK_CHECK = 64 if COMPILED else 1


def let_python_run() -> None:
    """Does nothing. Compiled loops call it so that the interpreter runs for a moment.

    That is when Python raises `KeyboardInterrupt`, and lets other threads take the GIL.
    """


class SlicedSearch(ABC):
    """A search that the caller advances, by expansions or by time."""

    @property
    @abstractmethod
    def done(self) -> bool:
        """Whether the search has ended."""

    @abstractmethod
    def _advance(self, expansions: int) -> None: ...

    def step(self, n: int = 1) -> bool:
        """Advances the search by a number of expansions. Once it is done, this does nothing.

        Args:
            n: The most nodes to expand.

        Returns:
            Whether the search has ended, as `done`.

        Raises:
            ArgumentError: `n` is negative, or not a whole number.

        >>> search = Search(Grid.from_text("..#..\\n....."), (0, 0), (4, 0), algorithm="astar")
        >>> search.step(), search.step(100)
        (False, True)
        """
        self._advance(min(checks.whole("n", n, 0), MOST_EXPANSIONS))
        return self.done

    def run(self, *, ms: float | None = None) -> bool:
        """Advances the search for some time, or to its end.

        Args:
            ms: About how many milliseconds to search for. Even 0 makes a little progress. The
                default is to finish.

        Returns:
            Whether the search has ended, as `done`.

        Raises:
            ArgumentError: `ms` is negative.

        >>> search = Search(Grid(50, 50), (0, 0), (49, 0))
        >>> while not search.run(ms=2):
        ...     pass  # A game would draw a frame here.
        >>> search.path.cost
        49.0
        """
        if ms is None:
            return self.step(MOST_EXPANSIONS)
        deadline = time.perf_counter() + checks.not_negative("ms", ms) / 1000
        while True:
            self._advance(EXPANSIONS_PER_CLOCK_CHECK)
            if self.done or time.perf_counter() >= deadline:
                return self.done

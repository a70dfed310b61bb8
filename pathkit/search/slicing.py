"""Running a search a little at a time. This module stays uncompiled: see `let_python_run`."""

import time
from abc import ABC, abstractmethod

from pathkit import checks
from pathkit.compiled import COMPILED
from pathkit.search.options import MOST_EXPANSIONS

EXPANSIONS_PER_CLOCK_CHECK = 64 if COMPILED else 1


def let_python_run() -> None:
    """Entering plain Python code delivers Ctrl-C and gives other threads their turn."""


class SlicedSearch(ABC):
    """A search that the caller advances, by expansions or by time."""

    @property
    @abstractmethod
    def done(self) -> bool:
        """Whether the search has ended."""

    @abstractmethod
    def _advance(self, expansions: int) -> None: ...

    def step(self, n: int = 1) -> bool:
        """Makes at most `n` expansions. Returns `done`."""
        self._advance(min(checks.whole("n", n, 0), MOST_EXPANSIONS))
        return self.done

    def run(self, *, ms: float | None = None) -> bool:
        """Searches to the end, or for about `ms` milliseconds. Returns `done`."""
        if ms is None:
            return self.step(MOST_EXPANSIONS)
        deadline = time.perf_counter() + checks.not_negative("ms", ms) / 1000
        while True:
            self._advance(EXPANSIONS_PER_CLOCK_CHECK)
            if self.done or time.perf_counter() >= deadline:
                return self.done

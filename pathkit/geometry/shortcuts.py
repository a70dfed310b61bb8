"""The search at the heart of string pulling: how far along a path one straight line can go."""

import cython


class ShortcutFinder:
    """The points of a path are numbered in order. A subclass says which lines may join them."""

    def is_shortcut(self, first: cython.int, last: cython.int) -> cython.bint:
        """Whether a straight line can replace the path between two of its points."""
        return False

    def furthest(self, anchor: cython.int, good: cython.int, last: cython.int) -> cython.int:
        """A far point, from `good` to `last`, to which there is a shortcut from `anchor`.

        `good` lies past the anchor, and is the answer if no later point will do. This is a
        galloping search: it doubles the line until that fails, then bisects. So it takes few
        tests, but may miss a point that comes back into view.
        """
        bad: cython.int = last + 1
        while bad - good > 1:
            probe: cython.int = min(2 * good - anchor, last) if bad > last else good + bad >> 1
            if self.is_shortcut(anchor, probe):
                good = probe
            else:
                bad = probe
        return good

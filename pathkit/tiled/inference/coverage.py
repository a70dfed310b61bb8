"""Measures the areas and overlaps of wall findings, in whole tiles."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from pathkit.tiled.raster.canvas import tiles_under
from pathkit.tiled.rules.classify import ClassifiedMap, Finding

type Mask = NDArray[np.bool_]

HARDLY_ANY, FEW, SOME, HALF, MOST, NEARLY_ALL = 0.02, 0.1, 0.25, 0.5, 0.75, 0.95
"""Thresholds, as fractions of a layer or the map: round numbers, checked on published games."""
SEVERAL = 3  # Fewer unmarked shapes than this are more often goals or zones than walls.
HANDFUL = 10  # Fewer sprites than this are decoration, and fewer walls are not a whole level.


class Coverage:
    """Rasterizes sets of findings to masks of tiles, which it caches, and compares them."""

    def __init__(self, classified: ClassifiedMap) -> None:
        self._classified = classified
        self._masks: dict[tuple[Finding, ...], Mask] = {}
        self.tile_count = (
            classified.source.geometry.tiles.width * classified.source.geometry.tiles.height
        )

    def mask(self, findings: Iterable[Finding]) -> Mask:
        """The tiles that any of the findings covers, indexed [y, x]."""
        key = tuple(findings)
        if key not in self._masks:
            commands = [command for each in key for command in self._classified.commands_of(each)]
            self._masks[key] = tiles_under(commands, self._classified.source.geometry)
        return self._masks[key]

    def area(self, findings: Iterable[Finding]) -> int:
        """The number of tiles that the findings cover."""
        return int(np.count_nonzero(self.mask(findings)))

    def area_beyond(self, findings: Iterable[Finding], others: Iterable[Finding]) -> int:
        """The number of tiles that `findings` cover and `others` do not."""
        return int(np.count_nonzero(self.mask(findings) & ~self.mask(others)))

    def area_apart(self, findings: Iterable[Finding], others: Iterable[Finding]) -> int:
        """Like `area_beyond`, but it also leaves out the 8 neighbours of each tile of `others`."""
        near = np.pad(self.mask(others), 1)
        near = near[:-2] | near[1:-1] | near[2:]
        near = near[:, :-2] | near[:, 1:-1] | near[:, 2:]
        return int(np.count_nonzero(self.mask(findings) & ~near))

    def share(self, of: Iterable[Finding], under: Iterable[Finding]) -> float:
        """The fraction of the tiles of `of` that `under` also covers. It is 1 if `of` has none."""
        mask = self.mask(of)
        area = int(np.count_nonzero(mask))
        return int(np.count_nonzero(mask & self.mask(under))) / area if area else 1.0

"""Limits on the size of a map, so that a damaged or hostile file cannot exhaust memory.

Each is checked before the memory or the time is spent. docs/tiled.md lists them for users.
"""

from pathkit.errors import MapError

MAX_SIDE = 2**16
MAX_CELLS = 2**26
MAX_TILE_BYTES = 2**31
MAX_NESTING = 100
MAX_ROW_CROSSINGS = 2**21
MAX_STAMPED_CELLS = 2**29
MAX_PICTURE_PIXELS = 2**28
LARGEST_NUMBER = 1e15


def check_nesting(depth: int, what: str) -> None:
    """Raises `MapError` if groups or properties are nested too deep to recurse into."""
    if depth > MAX_NESTING:
        raise MapError(f"{what} are nested more than {MAX_NESTING} deep")


def check_amount(what: str, amount: int, limit: int) -> None:
    """Raises `MapError` if `amount` exceeds `limit`. `what` is a plural noun phrase."""
    if amount > limit:
        raise MapError(f"{what} come to {amount:,}, which is over the limit of {limit:,}")


def check_size(width: int, height: int) -> None:
    """Raises `MapError` if a map of this many tiles is too large."""
    if max(width, height) > MAX_SIDE or width * height > MAX_CELLS:
        raise MapError(
            f"it spans {width:,} x {height:,} tiles, which is over the limit of "
            f"{MAX_SIDE:,} to a side and {MAX_CELLS:,} in all"
        )

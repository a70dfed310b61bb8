"""The enumerations that a crowd's arrays hold. They are plain integers, for compiled code."""

from typing import Final

EMPTY: Final = 0
"""The first kind of slot. Code relies on the order: kinds from BODY up can be collided with."""
TARGET: Final = 1
"""A point that agents chase or flee."""
BODY: Final = 2
"""A disc that the game moves, and that agents keep clear of."""
STEPWISE: Final = 3
"""An agent that goes from cell to cell. Kinds from here up are agents."""
DISC: Final = 4
"""An agent that moves freely."""

STATES: Final = ("idle", "planning", "moving", "arrived", "blocked")
"""The name of each status below. The `state` module describes them."""
IDLE: Final = 0
PLANNING: Final = 1
MOVING: Final = 2
ARRIVED: Final = 3
BLOCKED: Final = 4

REVIEW: Final = 1
"""The least pressing request for a route: the grid was edited, so there may be a better one."""
OUTDATED: Final = 2
"""The goal has moved to another cell, or an edit may have brought it within reach."""
URGENT: Final = 3
"""The agent has no route that it can follow."""

ON_THE_WAY: Final = 0
"""The ordinary kind of corner, which is the point that a disc is heading straight for."""
LINK: Final = 1
"""The corner is the entrance of a link."""
FINAL: Final = 2
"""The corner is where the route ends."""

STUCK_AFTER: Final = 2.0
"""An agent that has stalled for so many seconds says "blocked", though it keeps trying."""

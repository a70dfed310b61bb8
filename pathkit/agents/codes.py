"""The whole numbers that a crowd's arrays hold."""

from typing import Final

# What is in a slot. A marker is a target with no body, and a body is moved by the game.
EMPTY: Final = 0
MARKER: Final = 1
BODY: Final = 2
STEPPER: Final = 3
DISC: Final = 4

# An agent's status, in the order of their names.
STATES: Final = ("idle", "planning", "moving", "arrived", "blocked")
IDLE: Final = 0
PLANNING: Final = 1
MOVING: Final = 2
ARRIVED: Final = 3
BLOCKED: Final = 4

# Why an agent wants a new route, from the least pressing to the most.
REVIEW: Final = 1
FOLLOW: Final = 2
URGENT: Final = 3

# What a disc aims at: a point on its way, the entrance of a link, or where its way ends.
ON_THE_WAY: Final = 0
LINK: Final = 1
FINAL: Final = 2

STUCK_AFTER: Final = 2.0
"""An agent that has stalled for so many seconds says "blocked", though it keeps trying."""

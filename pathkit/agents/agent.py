"""`Agent`: one member of a crowd, as the game holds it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, Self

from pathkit import checks
from pathkit.agents import codes
from pathkit.agents.targets import Place, Thing, pixels_of, point_of
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Cell, Numbers, Point

if TYPE_CHECKING:
    from pathkit.agents.crowd import Crowd

AgentState = Literal["idle", "planning", "moving", "arrived", "blocked"]
LARGEST_AMOUNT = 1e15


def amount(name: str, value: object) -> float:
    """A speed, a length or a time."""
    result = checks.not_negative(name, value)
    if result > LARGEST_AMOUNT:
        raise ArgumentError(f"{name} must be at most {LARGEST_AMOUNT:g}, not {result:g}")
    return result


class Agent:
    """What `Crowd.add` returns. Each order replaces the one before, and returns the agent."""

    __slots__ = ("__weakref__", "_crowd", "_slot", "_state", "data")

    def __init__(self, crowd: Crowd, slot: int, data: Any) -> None:
        self.data = data
        """Anything that the game wants to keep with the agent, such as its sprite."""
        self._crowd = crowd
        self._state = crowd._state
        self._slot = slot

    @property
    def position(self) -> Point:
        """The middle of the body. Setting it teleports the agent, which keeps its order."""
        position: Point = self._state.position(self._live_slot())
        return position

    @position.setter
    def position(self, place: Place) -> None:
        self._crowd._put(self._live_slot(), point_of("position", place))

    @property
    def cell(self) -> Cell:
        """The cell under `position`."""
        return self._crowd._core.geometry.cell_under(*self.position)

    @property
    def speed(self) -> float:
        """Pixels a second on ground that costs 1. At a cost of 2 the agent goes half as fast."""
        return self._state.speed[self._live_slot()]

    @speed.setter
    def speed(self, speed: float) -> None:
        self._state.speed[self._live_slot()] = amount("speed", speed)

    @property
    def radius(self) -> float:
        return self._state.radius[self._live_slot()]

    @property
    def velocity(self) -> Point:
        """Pixels a second, at the end of the last update. A trip through a link does not count."""
        slot = self._live_slot()
        return self._state.velocity_x[slot], self._state.velocity_y[slot]

    @property
    def state(self) -> AgentState:
        """A "blocked" agent is as near as it can get, and goes on when a way opens."""
        slot = self._live_slot()
        status = self._state.status[slot]
        is_stuck = status == codes.MOVING and self._state.stalled[slot] >= codes.STUCK_AFTER
        return codes.STATES[codes.BLOCKED if is_stuck else status]

    @property
    def path(self) -> list[Point]:
        """The agent's position, then the centre of each cell that is left of its route."""
        slot, state = self._live_slot(), self._state
        if state.status[slot] != codes.MOVING:
            return []
        route, ground = state.routes[slot], state.grounds[state.ground[slot]]
        points, cursor = [self.position], state.cursor[slot]
        while cursor >= 0 and (cursor := route.after(cursor)) >= 0:
            points.append(ground.center(route.node_at(cursor)))
        return points

    def move(self, offset: Numbers) -> Self:
        """Moves by (dx, dy) pixels at once, sliding along walls, as a player's keys would."""
        dx, dy = pixels_of("offset", offset)
        slot = self._live_slot()
        if self._state.kind[slot] == codes.STEPPER:
            raise ArgumentError("a stepwise agent keeps to cells; set its position instead")
        with self._crowd._core.lock:
            self._crowd._motion.shove(slot, dx, dy)
        return self

    def go_to(self, point: Place) -> Self:
        """Goes to a point, or as near to it as it can."""
        self._crowd._send(self, [point_of("point", point)])
        return self

    def patrol(self, points: Iterable[Place]) -> Self:
        """Goes to each point in turn, round and round."""
        points = checks.points("points", points, ordered=True)
        stops = [point_of("each point", point) for point in points]
        if not stops:
            raise ArgumentError("a patrol needs at least one point")
        self._crowd._send(self, stops)
        return self

    def chase(self, target: Agent | Thing, within: float = 0) -> Self:
        """Follows a moving target, and stops where it is in view within so many pixels.

        The target is an agent, a Rect, something with a `.rect`, a Vector2 that the game
        changes in place, or a function that returns a point.
        """
        self._crowd._follow(self, target, False, amount("within", within))
        return self

    def flee(self, target: Agent | Thing) -> Self:
        """Runs from a target of any kind that `chase` takes, toward open space."""
        self._crowd._follow(self, target, True, 0.0)
        return self

    def stop(self) -> Self:
        self._crowd._dismiss(self)
        return self

    def _live_slot(self) -> int:
        if self._slot < 0:
            raise ArgumentError("this agent has been removed from its crowd")
        return self._slot

    def __repr__(self) -> str:
        if self._slot < 0:
            return "<Agent, removed>"
        x, y = self.position
        return f"<Agent at ({x:g}, {y:g}), {self.state}>"

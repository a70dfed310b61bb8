"""`Agent`: the game's handle on one member of a crowd, whose data is in the crowd's arrays."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, Self

from pathkit import checks
from pathkit.agents import codes
from pathkit.agents.orders import Order
from pathkit.agents.targets import Place, Thing, locate, pixels_of, point_of
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Cell, Numbers, Point
lazy from pathkit.agents.crowd import Crowd  # Only an annotation needs it.

AgentState = Literal["idle", "planning", "moving", "arrived", "blocked"]
LARGEST_AMOUNT = 1e15


def amount(name: str, value: object) -> float:
    """Checks a speed, a length or a time."""
    result = checks.not_negative(name, value)
    if result > LARGEST_AMOUNT:
        raise ArgumentError(f"{name} must be at most {LARGEST_AMOUNT:g}, not {result:g}")
    return result


class Agent:
    """What `Crowd.add` returns. Each order replaces the one before, and returns the agent.

    Repeating an order changes nothing, so a game may give it on every frame. Once the agent has
    been removed from its crowd, everything but `data` raises `ArgumentError`.
    """

    __slots__ = ("__weakref__", "_crowd", "_slot", "_state", "data")

    def __init__(self, crowd: Crowd, data: Any) -> None:
        self.data = data
        """Anything that the game wants to keep with the agent, such as its sprite."""
        self._crowd, self._state, self._slot = crowd, crowd._state, -1

    @property
    def position(self) -> Point:
        """The middle of the body, in pixels.

        Setting it teleports the agent, which keeps its order. One that is put in a wall moves
        to the nearest open cell.
        """
        slot = self._live_slot()
        return self._state.x[slot], self._state.y[slot]

    @position.setter
    def position(self, place: Place) -> None:
        self._change(self._crowd._ticker.teleport, *point_of("position", place))

    @property
    def cell(self) -> Cell:
        """The (x, y) of the cell under `position`."""
        return self._crowd._core.geometry.cell_under(*self.position)

    @property
    def speed(self) -> float:
        """Pixels a second on cells that cost 1, and half that at a cost of 2. It can be set."""
        return self._state.speed[self._live_slot()]

    @speed.setter
    def speed(self, speed: float) -> None:
        self._state.speed[self._live_slot()] = amount("speed", speed)

    @property
    def radius(self) -> float:
        """The radius of the body, in pixels."""
        return self._state.radius[self._live_slot()]

    @property
    def velocity(self) -> Point:
        """Pixels a second, at the end of the last update. A trip through a link does not count."""
        slot = self._live_slot()
        return self._state.velocity_x[slot], self._state.velocity_y[slot]

    @property
    def state(self) -> AgentState:
        """How the agent's order is going.

        - "idle": It has no order.
        - "planning": It is waiting for a route.
        - "moving": It is on its way.
        - "arrived": It is at its goal, or has stopped behind others that are.
        - "blocked": It is as near as it can get, or is stuck. It goes on when a way opens.
        """
        slot = self._live_slot()
        status = self._state.status[slot]
        is_stuck = status == codes.MOVING and self._state.stall_time[slot] >= codes.STUCK_AFTER
        return codes.STATES[codes.BLOCKED if is_stuck else status]

    @property
    def path(self) -> list[Point]:
        """The agent's position, then the centre of each cell that is left of its route, in pixels.

        It is empty while the agent is idle, planning or at rest.
        """
        slot, state = self._live_slot(), self._state
        if state.status[slot] != codes.MOVING:
            return []
        route, grid = state.routes[slot], state.grids[state.grid_index[slot]]
        points, cursor = [self.position], state.cursor[slot]
        while cursor >= 0 and (cursor := route.after(cursor)) >= 0:
            points.append(grid.center(route.node_at(cursor)))
        return points

    def move(self, offset: Numbers) -> Self:
        """Moves at once, sliding along walls: for knockback, or a player's keys. The order stays.

        Args:
            offset: (dx, dy), in pixels.

        Raises:
            ArgumentError: The agent is stepwise.
            ArgumentTypeError: `offset` is not a pair of numbers.

        >>> import pathkit as pk
        >>> agent = pk.Crowd(pk.Grid.from_text("..#", tile_size=16)).add((8, 8), radius=6)
        >>> agent.move((100, 0))
        <Agent at (26, 8), idle>
        """
        dx, dy = pixels_of("offset", offset)
        if self._state.kind[self._live_slot()] == codes.STEPWISE:
            raise ArgumentError("a stepwise agent keeps to cells; set its position instead")
        return self._change(self._crowd._ticker.slide, dx, dy)

    def go_to(self, point: Place) -> Self:
        """Goes to a point. With no route, it goes as near as it can and is then "blocked".

        Args:
            point: In pixels; or a Rect or a sprite, which stands for where its middle is now.

        Raises:
            ArgumentTypeError: `point` gives no position.

        >>> import pathkit as pk
        >>> crowd = pk.Crowd(pk.Grid.from_text("..#.", tile_size=16))
        >>> agent = crowd.add((8, 8), radius=6).go_to((56, 8))
        >>> crowd.update(1)
        >>> agent
        <Agent at (26, 8), blocked>
        """
        return self._change(self._crowd._orders.give, Order([point_of("point", point)]))

    def patrol(self, points: Iterable[Place]) -> Self:
        """Goes to each point in turn, round and round.

        If there is no route to a point, it goes as near as it can and then on to the next.

        Args:
            points: Each as for `go_to`, in pixels.

        Raises:
            ArgumentError: There are no points.
            ArgumentTypeError: One of them gives no position.
        """
        points = checks.points("points", points, ordered=True)
        stops = [point_of("each point", point) for point in points]
        if not stops:
            raise ArgumentError("a patrol needs at least one point")
        return self._change(self._crowd._orders.give, Order(stops))

    def chase(self, target: Agent | Thing, within: float = 0) -> Self:
        """Follows a moving target. With no route, it goes as near as it can and is "blocked".

        Args:
            target: Another agent, a Rect, something with a `.rect`, a Vector2 that the game
                changes in place, or a function that returns a point. It is read on each update.
            within: The agent stops where the target is in view within so many pixels. It also
                stops on touching an agent or a body that it chases.

        Raises:
            ArgumentError: `within` is negative, or `target` is this agent or of another crowd.
            ArgumentTypeError: `target` gives no position.

        >>> import pathkit as pk
        >>> crowd, player = pk.Crowd(pk.Grid(20, 1, tile_size=16)), [200, 8]
        >>> archer = crowd.add((8, 8)).chase(player, within=50)
        >>> crowd.update(5)
        >>> archer
        <Agent at (150, 8), arrived>
        """
        return self._follow(target, False, amount("within", within))

    def flee(self, target: Agent | Thing) -> Self:
        """Runs from a target toward open space, and has "arrived" where it can do no better.

        Args:
            target: Anything that `chase` takes.

        Raises:
            ArgumentError: `target` is this agent, or of another crowd.
            ArgumentTypeError: `target` gives no position.
        """
        return self._follow(target, True, 0.0)

    def stop(self) -> Self:
        """Drops the order, so the agent is "idle". A stepwise one finishes its current step."""
        return self._change(self._crowd._orders.stop)

    def _follow(self, target: Agent | Thing, flees: bool, within: float) -> Self:
        orders = self._crowd._orders
        if not isinstance(target, Agent):
            return self._change(orders.follow, target, locate(target), flees, within)
        if target is self or target not in self._crowd:
            raise ArgumentError(f"the target must be another agent of this crowd, not {target!r}")
        return self._change(orders.give, Order([], target._slot, flees, within))

    def _change(self, action: Callable[..., object], *arguments: object) -> Self:
        """Calls `action(slot, *arguments)` as one change to the crowd."""
        self._crowd._change(action, self._live_slot(), *arguments)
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

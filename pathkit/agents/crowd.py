"""`Crowd`: plans for agents, moves them and keeps them apart.

Ctrl-C can land anywhere in a change, and leave the arrays, routes and reservations at odds with
each other. But all of those can be derived from a few facts: which agents exist, where they are,
and their orders. Each fact changes in a single assignment. So every change runs through
`Crowd._change`, which after an exception derives the rest again.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.agents import codes
from pathkit.agents.agent import Agent, amount
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.clearance import footprint_for, grid_for, too_wide
from pathkit.agents.orders import Orders
from pathkit.agents.planning.planner import Planner
from pathkit.agents.planning.replanning import Replanner
from pathkit.agents.state import State
from pathkit.agents.targets import Place, Thing, locate, point_of
from pathkit.agents.tick import Ticker
from pathkit.errors import ArgumentError
from pathkit.grid.core import core_of
from pathkit.grid.geometry import Point
from pathkit.grid.grid import Grid
from pathkit.search.options import MOST_EXPANSIONS

BUDGET = 30_000


class Crowd:
    """Agents on one grid. Positions, speeds and radii are in pixels, and times in seconds.

    Args:
        grid: The map. It may be edited at any time, and agents replan to suit.
        budget: The planning that one update may do. It is counted in expansions and not by the
            clock, so that the same calls always give the same motion.

    Raises:
        ArgumentError: `budget` is less than 1.
        ArgumentTypeError: `grid` is not a `Grid`, or `budget` is not a whole number.

    >>> crowd = Crowd(Grid(10, 3, tile_size=16))
    >>> agent = crowd.add((8, 8), speed=90).go_to((150, 8))
    >>> crowd.update(1)
    >>> agent
    <Agent at (98, 8), moving>
    """

    def __init__(self, grid: Grid, *, budget: int = BUDGET) -> None:
        self._grid, self._core = grid, core_of(grid)
        self.budget = budget
        self._state = State()
        self._state.grids.append(AgentGrid(grid))
        self._grid_indices: dict[tuple[Grid, tuple[int, int] | None], int] = {(grid, None): 0}
        self._footprints: dict[tuple[Grid, float], tuple[int, int]] = {}
        self._ticker = Ticker(self._state, self._state.grids[0])
        self._replanner = Replanner(self._state)
        self._planner = Planner(self._state, self._replanner)
        self._orders = Orders(self._state, self._replanner)
        self._agents: dict[int, Agent] = {}
        self._is_consistent = True

    @property
    def grid(self) -> Grid:
        """The grid that the crowd was made with, which agents use unless they have their own."""
        return self._grid

    @property
    def budget(self) -> int:
        """The planning that one update may do, in expansions. It can be set, to 1 or more."""
        return self._budget

    @budget.setter
    def budget(self, budget: int) -> None:
        self._budget = min(checks.whole("budget", budget, 1), MOST_EXPANSIONS)

    @property
    def positions(self) -> NDArray[np.float64]:
        """A new array of shape (n, 2), in pixels, with a row for each agent in iteration order."""
        slots = np.fromiter(self._agents, np.intp, len(self._agents))
        return np.column_stack([np.asarray(axis)[slots] for axis in (self._state.x, self._state.y)])

    def add(
        self,
        position: Place,
        speed: float = 90,
        radius: float = 6,
        data: Any = None,
        stepwise: bool = False,
        grid: Grid | None = None,
    ) -> Agent:
        """Adds an idle agent. One that is put in a wall moves to the nearest open cell.

        Args:
            position: A point in pixels; or a Rect or a sprite, which stands for its middle.
            speed: Pixels a second, on cells that cost 1.
            radius: In pixels. Routes leave room for it, unless the agent is stepwise.
            data: Anything to keep with the agent, as `agent.data`.
            stepwise: The agent goes from cell centre to cell centre, and never shares a cell.
            grid: A `for_unit` view of the crowd's grid, for a swimmer or a flier.

        Raises:
            ArgumentError: `speed` or `radius` is negative, the radius fits nowhere, `grid` is
                of another map, or no cell is free for a stepwise agent.
            ArgumentTypeError: An argument is of the wrong type.

        >>> Crowd(Grid.from_text("#..", tile_size=16)).add((8, 8))
        <Agent at (24, 8), idle>
        """
        point = point_of("position", position)
        speed, radius = amount("speed", speed), amount("radius", radius)
        kind = codes.STEPWISE if checks.flag("stepwise", stepwise) else codes.DISC
        index = self._grid_index(self._grid if grid is None else grid, None if stepwise else radius)
        agent = Agent(self, data)
        self._change(self._add, agent, kind, point, speed, radius, index)
        if agent._slot < 0:
            raise ArgumentError(f"no cell is left for a stepwise agent near {point}")
        return agent

    def add_body(self, body: Thing, radius: float = 6) -> None:
        """Makes agents keep clear of something that the game moves, such as the player's sprite.

        Args:
            body: A Rect, something with a `.rect`, a Vector2 that the game changes in place, or
                a function that returns a point. It is read on each update.
            radius: In pixels. Adding the same body again changes its radius.

        Raises:
            ArgumentError: `radius` is negative.
            ArgumentTypeError: `body` gives no position.
        """
        radius = amount("radius", radius)
        self._change(self._orders.add_body, body, locate(body), radius)

    def remove(self, agent: Agent | Thing) -> None:
        """Removes an agent or a body.

        Args:
            agent: An agent, in which case those that chase or flee it stop. Or what was given to
                `add_body`, in which case they carry on.

        Raises:
            ArgumentError: It is not in this crowd.
        """
        if isinstance(agent, Agent) and agent in self:
            self._change(self._remove, agent)
        elif self._orders.has_body(agent):
            self._change(self._orders.remove_body, agent)
        else:
            raise ArgumentError(f"{checks.show(agent)} is not in this crowd")

    def update(self, dt: float) -> None:
        """Reads the targets, plans within the budget, and moves every agent.

        If a target's function raises, that exception comes out before anything has changed.

        Args:
            dt: The seconds since the last update. However long, no agent overshoots or tunnels.

        Raises:
            ArgumentError: `dt` is negative or infinite.
            ArgumentTypeError: A target gives no position.
        """
        dt = amount("dt", dt)
        self._orders.read_targets()
        self._change(self._update, self._budget, self._ticker.advance, dt)

    def step(self) -> None:
        """Takes one turn: each stepwise agent moves by one cell, at once, or waits.

        It plans in full, whatever the budget. From the first call on, `update` leaves stepwise
        agents where they are.

        Raises:
            ArgumentTypeError: A target gives no position.

        >>> crowd = Crowd(Grid(5, 1))
        >>> rat = crowd.add((0.5, 0.5), stepwise=True).go_to((4.5, 0.5))
        >>> crowd.step()
        >>> rat.cell
        (1, 0)
        """
        self._orders.read_targets()
        self._change(self._update, MOST_EXPANSIONS, self._ticker.turns.take_turn)

    def __iter__(self) -> Iterator[Agent]:
        """The agents, oldest first. They may be added and removed during the loop."""
        return (agent for agent in list(self._agents.values()) if agent._slot >= 0)

    def __len__(self) -> int:
        """The number of agents. Bodies do not count."""
        return len(self._agents)

    def __contains__(self, agent: object) -> bool:
        """Whether this is an agent of the crowd that has not been removed."""
        return isinstance(agent, Agent) and self._agents.get(agent._slot) is agent

    def __repr__(self) -> str:
        return f"<Crowd of {len(self)} on {self._grid!r}>"

    def _change(self, action: Callable[..., object], *arguments: object) -> None:
        """Runs an action that changes the crowd, and rebuilds the crowd if it does not finish.

        Rebuilding drops every route. So callers check their arguments, and run any of the
        game's code, before they come here.
        """
        with self._core.lock:
            if not self._is_consistent:  # The last rebuild was itself interrupted.
                self._rebuild()
            self._is_consistent = False
            try:
                action(*arguments)
                self._is_consistent = True
            finally:
                if not self._is_consistent:
                    self._rebuild()

    def _rebuild(self) -> None:
        """Starts every agent afresh, from its position and its order."""
        state, reservations = self._state, self._ticker.turns.reservations
        self._planner = Planner(state, self._replanner)
        reservations.holders.clear()
        reservations.leavers.clear()
        # An agent that was being teleported goes last, so that it takes no other agent's cell.
        for slot in sorted(self._agents, key=lambda slot: not state.is_placed[slot]):
            state.reset(slot)
            self._ticker.teleport(slot, state.x[slot], state.y[slot])
        self._orders.rebuild(self._agents)
        self._is_consistent = True

    def _update(self, budget: int, move: Callable[..., object], *arguments: float) -> None:
        self._ticker.place()
        self._orders.wake_chasers()
        self._replanner.review()
        self._planner.work(budget)
        move(*arguments)
        self._orders.advance_patrols()

    def _add(
        self, agent: Agent, kind: int, point: Point, speed: float, radius: float, grid_index: int
    ) -> None:
        """Gives an agent a slot, unless it is stepwise and there is no cell for it."""
        slot = self._state.claim(kind, speed, radius)
        self._state.grid_index[slot] = grid_index
        self._ticker.teleport(slot, *point)
        if kind == codes.STEPWISE and not self._state.is_placed[slot]:
            self._state.release(slot)
        else:
            agent._slot, self._agents[slot] = slot, agent

    def _remove(self, agent: Agent) -> None:
        slot, agent._slot = agent._slot, -1
        del self._agents[slot]
        self._orders.forget(slot)
        if self._state.kind[slot] == codes.STEPWISE:
            self._ticker.turns.lift(slot)
        self._state.release(slot)

    def _grid_index(self, grid: Grid, radius: float | None) -> int:
        """Finds or makes the `AgentGrid` for a radius, which is None for a stepwise agent."""
        if core_of(grid).editor is not self._core.editor:
            raise ArgumentError("grid must be the crowd's grid, or come from its for_unit")
        if radius is not None and (grid, radius) not in self._footprints:
            self._footprints[grid, radius] = footprint_for(grid, radius)
        key = grid, None if radius is None else self._footprints[grid, radius]
        if key not in self._grid_indices:
            agent_grid = AgentGrid(grid if key[1] is None else grid_for(grid, key[1]))
            if radius is not None and agent_grid.table.cost_range.least == math.inf:
                raise too_wide(grid, radius)
            self._state.grids.append(agent_grid)
            self._grid_indices[key] = len(self._state.grids) - 1
        return self._grid_indices[key]

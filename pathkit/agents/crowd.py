"""`Crowd`: plans for agents, moves them and keeps them apart."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathkit import checks
from pathkit.agents import codes
from pathkit.agents.agent import Agent, amount
from pathkit.agents.agent_grid import AgentGrid
from pathkit.agents.clearance import body_for, grid_for, too_wide
from pathkit.agents.planning.planner import Planner
from pathkit.agents.planning.replanning import Replanner
from pathkit.agents.state import State
from pathkit.agents.targets import Place, Targets, Thing, point_of
from pathkit.agents.tick import Ticker
from pathkit.errors import ArgumentError
from pathkit.grid.core import core_of
from pathkit.grid.geometry import Point
from pathkit.grid.grid import Grid
from pathkit.search.options import MOST_EXPANSIONS

BUDGET = 30_000


@dataclass
class Patrol:
    points: list[Point]
    index: int = 0


class Crowd:
    """Agents on one grid. Positions, speeds and radii are in pixels, and times in seconds.

    `budget` is the planning that one update may do, counted in expansions, so that the same
    calls always give the same motion.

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
        self._state.grounds.append(AgentGrid(grid))
        self._grounds: dict[tuple[Grid, tuple[int, int] | None], int] = {(grid, None): 0}
        self._bodies: dict[tuple[Grid, float], tuple[int, int]] = {}
        self._motion = Ticker(self._state, self._state.grounds[0])
        self._orders = Replanner(self._state)
        self._planner = Planner(self._state, self._orders)
        self._targets = Targets(self._state)
        self._agents: dict[int, Agent] = {}
        self._patrols: dict[int, Patrol] = {}
        self._followers: dict[int, dict[Agent, None]] = {}
        self._stirred: set[int] = set()

    @property
    def grid(self) -> Grid:
        return self._grid

    @property
    def budget(self) -> int:
        return self._budget

    @budget.setter
    def budget(self, budget: int) -> None:
        self._budget = min(checks.whole("budget", budget, 1), MOST_EXPANSIONS)

    @property
    def positions(self) -> NDArray[np.float64]:
        """A new array of shape (n, 2), with a row for each agent in the order of iteration."""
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
        """Adds an agent. One that is put in a wall moves to the nearest open cell.

        Args:
            stepwise: The agent goes from cell centre to cell centre, and never shares a cell.
            grid: A `for_unit` grid, for a swimmer or a flier.
        """
        point, speed, radius = (
            point_of("position", position),
            amount("speed", speed),
            amount("radius", radius),
        )
        stepwise = checks.flag("stepwise", stepwise)
        ground = self._ground_for(
            self._grid if grid is None else grid, None if stepwise else radius
        )
        state = self._state
        slot = state.claim(codes.STEPPER if stepwise else codes.DISC)
        state.speed[slot], state.radius[slot], state.ground[slot] = speed, radius, ground
        self._put(slot, point)
        if stepwise and not state.is_placed[slot]:
            state.release(slot)
            raise ArgumentError(f"no cell is left for a stepwise agent near {point}")
        self._agents[slot] = Agent(self, slot, data)
        return self._agents[slot]

    def add_body(self, body: Thing, radius: float = 6) -> None:
        """Has agents keep clear of something that the game moves, such as the player's sprite."""
        self._targets.add_body(body, amount("radius", radius))

    def remove(self, agent: Agent | Thing) -> None:
        """Removes an agent or a body. Those that chase or flee the agent stop."""
        if not isinstance(agent, Agent) and self._targets.remove_body(agent):
            return
        if not isinstance(agent, Agent) or agent not in self:
            raise ArgumentError(f"{checks.show(agent)} is not in this crowd")
        slot = agent._slot
        for each in [agent, *self._followers.get(slot, ())]:
            self._dismiss(each)
        if self._state.kind[slot] == codes.STEPPER:
            self._motion.turns.lift(slot)
        self._state.release(slot)
        del self._agents[slot]
        agent._slot = -1

    def update(self, dt: float) -> None:
        """Plans within the budget, and moves every agent on by `dt` seconds."""
        dt = amount("dt", dt)
        self._targets.read()
        with self._core.lock:
            self._plan(self._budget)
            self._motion.advance(dt)
            self._go_on_patrol()

    def step(self) -> None:
        """Takes one turn: each stepwise agent moves by one cell, at once, or waits.

        From the first call on, `update` leaves stepwise agents where they are.
        """
        self._targets.read()
        with self._core.lock:
            self._plan(MOST_EXPANSIONS)
            self._motion.turns.take_turn()
            self._go_on_patrol()

    def __iter__(self) -> Iterator[Agent]:
        """Oldest first. Agents may be added and removed meanwhile."""
        return (agent for agent in list(self._agents.values()) if agent._slot >= 0)

    def __len__(self) -> int:
        return len(self._agents)

    def __contains__(self, agent: object) -> bool:
        return isinstance(agent, Agent) and self._agents.get(agent._slot) is agent

    def __repr__(self) -> str:
        return f"<Crowd of {len(self)} on {self._grid!r}>"

    def _plan(self, budget: int) -> None:
        self._motion.place()
        while self._stirred:
            self._orders.stir(self._stirred.pop())
        self._orders.review()
        self._planner.work(budget)

    def _ground_for(self, grid: Grid, radius: float | None) -> int:
        if core_of(grid).editor is not self._core.editor:
            raise ArgumentError("grid must be the crowd's grid, or come from its for_unit")
        if radius is not None and (grid, radius) not in self._bodies:
            self._bodies[grid, radius] = body_for(grid, radius)
        key = grid, None if radius is None else self._bodies[grid, radius]
        if key not in self._grounds:
            ground = AgentGrid(grid if key[1] is None else grid_for(grid, key[1]))
            if radius is not None and ground.table.cost_range.least == math.inf:
                raise too_wide(grid, radius)
            self._grounds[key] = len(self._state.grounds)
            self._state.grounds.append(ground)
        return self._grounds[key]

    def _put(self, slot: int, point: Point) -> None:
        with self._core.lock:
            self._motion.put(slot, *point)

    def _send(self, agent: Agent, stops: list[Point]) -> None:
        slot = agent._live_slot()
        patrol = self._patrols.get(slot)
        if patrol is not None and patrol.points == stops:
            return
        self._let_go(agent)
        if len(stops) > 1:
            self._patrols[slot] = Patrol(stops)
        self._orders.give(slot, *stops[0], -1, False, 0.0)

    def _follow(self, agent: Agent, thing: Agent | Thing, flees: bool, within: float) -> None:
        agent._live_slot()
        if not isinstance(thing, Agent):
            target = self._targets.watch(thing)
        elif thing is agent or thing not in self:
            raise ArgumentError(f"the target must be another agent of this crowd, not {thing!r}")
        else:
            target = thing._slot
        slot = agent._live_slot()  # A function may have removed it.
        self._let_go(agent, stirs=self._state.target[slot] != target)
        self._followers.setdefault(target, {})[agent] = None
        x, y = self._state.position(target)
        self._orders.give(slot, x, y, target, flees, within)

    def _dismiss(self, agent: Agent) -> None:
        slot = agent._live_slot()
        self._let_go(agent)
        self._state.status[slot], self._state.target[slot] = codes.IDLE, -1
        self._state.drop_route(slot)

    def _let_go(self, agent: Agent, stirs: bool = True) -> None:
        self._patrols.pop(agent._slot, None)
        target = self._state.target[agent._slot]
        if target < 0:
            return
        del self._followers[target][agent]
        if not self._followers[target]:
            del self._followers[target]
        elif stirs:
            self._stirred.add(target)
        self._targets.unwatch(target)

    def _go_on_patrol(self) -> None:
        statuses = self._state.status
        for slot, patrol in self._patrols.items():
            if statuses[slot] >= codes.ARRIVED:
                patrol.index = (patrol.index + 1) % len(patrol.points)
                self._orders.give(slot, *patrol.points[patrol.index], -1, False, 0.0)

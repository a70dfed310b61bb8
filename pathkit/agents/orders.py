"""What the game has told each agent to do, and the targets and bodies that it has named."""

from collections.abc import Container, Hashable
from dataclasses import dataclass
from types import MethodType

from pathkit.agents import codes
from pathkit.agents.planning.replanning import Replanner
from pathkit.agents.state import State
from pathkit.agents.targets import locate
from pathkit.grid.geometry import Point


@dataclass(slots=True)
class Order:
    """To go to each of `points` in turn, or else to chase or flee the slot `target`.

    An order with several points is a patrol, and `index` says which is the goal now.
    """

    points: list[Point]
    target: int = -1
    flees: bool = False
    within: float = 0.0
    index: int = 0


class Orders:
    """Passes orders on to the state machine, and keeps track of what they refer to.

    A target or a body has one slot, however many agents follow it, and is read once an update.
    It keeps the slot for as long as it is a body or has followers.
    """

    def __init__(self, state: State, replanner: Replanner) -> None:
        self._state, self._replanner = state, replanner
        # Each change to these three is a single assignment. `rebuild` derives the rest from them.
        self._orders: dict[int, Order] = {}
        self._things: dict[int, object] = {}
        self._slots: dict[Hashable, int] = {}
        self._patrols: dict[int, Order] = {}
        self._followers: dict[int, set[int]] = {}
        self._lost_a_follower: set[int] = set()

    def give(self, slot: int, order: Order) -> None:
        """Replaces an agent's order. The same patrol again does not send it back to the start."""
        old = self._orders.get(slot)
        if old is None or not order.points or order.points != old.points:
            self._orders[slot] = order
            self._detach(slot, old, order.target)
            self._attach(slot, order)

    def follow(self, slot: int, thing: object, point: Point, flees: bool, within: float) -> None:
        """Gives an order to chase or flee something that is not an agent, and is at `point`."""
        self.give(slot, Order([], self._watch(thing, point), flees, within))

    def stop(self, slot: int) -> None:
        self._detach(slot, self._orders.pop(slot, None), -1)
        self._state.stop(slot)

    def forget(self, slot: int) -> None:
        """Stops an agent that is being removed, and all that follow it."""
        for each in [slot, *self._followers.get(slot, ())]:
            self.stop(each)

    def add_body(self, thing: object, point: Point, radius: float) -> None:
        self._state.set_body(self._watch(thing, point), codes.BODY, radius)

    def has_body(self, thing: object) -> bool:
        slot = self._slots.get(_key(thing))
        return slot is not None and self._state.kind[slot] == codes.BODY

    def remove_body(self, thing: object) -> None:
        slot = self._slots[_key(thing)]
        self._state.set_body(slot, codes.TARGET, 0)
        self._release_if_unused(slot)

    def read_targets(self) -> None:
        """Reads every target and body before it writes any, as one may raise or edit the crowd."""
        found = [(slot, thing, locate(thing)) for slot, thing in list(self._things.items())]
        xs, ys = self._state.x, self._state.y
        for slot, thing, point in found:
            if self._things.get(slot) is thing:
                xs[slot], ys[slot] = point

    def wake_chasers(self) -> None:
        """This is put off until an update, since it takes a pass over all agents per target."""
        while self._lost_a_follower:
            self._replanner.wake_chasers(self._lost_a_follower.pop())

    def advance_patrols(self) -> None:
        statuses = self._state.status
        for slot, order in self._patrols.items():
            if statuses[slot] >= codes.ARRIVED:
                order.index = (order.index + 1) % len(order.points)
                self._replanner.set_goal(slot, *order.points[order.index])

    def rebuild(self, agents: Container[int]) -> None:
        """Gives every order again, to agents that have been reset, and frees all unused slots."""
        self._patrols, self._followers = {}, {}
        for slot, order in list(self._orders.items()):
            has_goal = order.points or order.target in agents or order.target in self._things
            if slot in agents and has_goal:
                self._attach(slot, order)
            else:
                del self._orders[slot]
        for slot in list(self._things):
            self._release_if_unused(slot)
        self._state.free.clear()
        for slot in range(self._state.size):
            if slot not in agents and slot not in self._things:
                self._state.release(slot)

    def _attach(self, slot: int, order: Order) -> None:
        state, target = self._state, order.target
        if len(order.points) > 1:
            self._patrols[slot] = order
        if target >= 0:
            self._followers.setdefault(target, set()).add(slot)
        state.set_order(slot, target, order.flees, order.within)
        x, y = order.points[order.index] if target < 0 else (state.x[target], state.y[target])
        self._replanner.set_goal(slot, x, y)

    def _detach(self, slot: int, old: Order | None, new_target: int) -> None:
        self._patrols.pop(slot, None)
        if old is None or old.target in (-1, new_target):
            return
        self._followers[old.target].remove(slot)
        if self._followers[old.target]:
            self._lost_a_follower.add(old.target)
        else:
            del self._followers[old.target]
            self._release_if_unused(old.target)

    def _watch(self, thing: object, point: Point) -> int:
        """The slot of a target or a body, which is claimed if the thing is new."""
        key = _key(thing)
        slot = self._slots[key] if key in self._slots else self._state.claim(codes.TARGET, 0, 0)
        self._state.x[slot], self._state.y[slot] = point
        if key not in self._slots:
            self._slots[key], self._things[slot] = slot, thing
        return slot

    def _release_if_unused(self, slot: int) -> None:
        if self._state.kind[slot] == codes.TARGET and slot not in self._followers:
            del self._slots[_key(self._things[slot])], self._things[slot]
            self._state.release(slot)


def _key(thing: object) -> Hashable:
    """Things are told apart by identity. But each `sprite.method` is a new, equal object."""
    return thing if isinstance(thing, MethodType) else id(thing)

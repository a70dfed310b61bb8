"""After Ctrl-C, a call has happened entirely or not at all, and the crowd carries on."""

import math
from contextlib import suppress
from itertools import count

import pytest

import pathkit as pk
from pathkit.agents.state import FIRST_CAPACITY
from tests.agents.arena import text_grid
from tests.interrupts import interrupted

SPEED = 300
# Uncompiled code makes far more calls, and makes them slowly, so it gets a sample of them.
SAMPLE = 2
GROUP = 8 if pk.COMPILED else 0


class Scene:
    """Agents of each kind, each in a corridor of its own, whose routes are still being found."""

    def __init__(self):
        self.grid = text_grid("\n######\n".join(["......"] * 5))
        self.crowd = crowd = pk.Crowd(self.grid, budget=4000)
        self.player, self.crate = [88, 8], [88, 40]
        self.disc = crowd.add((40, 8), SPEED).chase(self.player)
        self.hunter = crowd.add((8, 8), SPEED).chase(self.disc)
        self.stepper = crowd.add((8, 72), SPEED, stepwise=True).go_to((56, 72))
        crowd.add((40, 72), SPEED, stepwise=True).go_to((72, 72))
        self.porter = crowd.add((40, 40), SPEED).go_to(self.crate)
        crowd.add_body(self.crate)
        self.group = [crowd.add((8 + 3 * i, 104), SPEED, 2).go_to((72, 104)) for i in range(GROUP)]
        crowd.update(0)

    def outcome(self):
        """Runs to the end. Returns who is there, where they started from, and where they rest."""
        agents = [agent for agent in self.crowd if agent not in self.group]
        starts = [agent.cell for agent in agents]
        for _ in range(30):
            self.crowd.update(0.05)
            self.check_reservations()
            if not {agent.state for agent in self.crowd} & {"planning", "moving"}:
                break
        assert all(agent.state == "arrived" for agent in self.group)
        return starts, [(agent.state, agent.cell) for agent in agents], self.slots_in_use()

    def check_reservations(self):
        state, turns = self.crowd._state, self.crowd._ticker.turns
        steppers = [agent for agent in self.crowd if state.node[agent._slot] >= 0]
        assert turns.reservations.holders == {state.node[a._slot]: a._slot for a in steppers}
        for agent in steppers:
            row, column = divmod(state.node[agent._slot], self.grid.width)
            assert math.dist(agent.position, self.grid.center((column, row))) <= 16

    def slots_in_use(self):
        return self.crowd._state.size - len(self.crowd._state.free)


CHANGES = {
    "add": lambda s: s.crowd.add((8, 136)),
    "add a stepper": lambda s: s.crowd.add((8, 136), stepwise=True),
    "add a flier": lambda s: s.crowd.add((8, 136), grid=s.grid.for_unit(elsewhere=1)),
    "add_body": lambda s: s.crowd.add_body(s.player, 10),
    "add a new body": lambda s: s.crowd.add_body([72, 40]),
    "remove": lambda s: s.crowd.remove(s.disc),
    "remove a stepper": lambda s: s.crowd.remove(s.stepper),
    "remove a body": lambda s: s.crowd.remove(s.crate),
    "go_to": lambda s: s.disc.go_to((56, 8)),
    "chase": lambda s: s.disc.chase(lambda: (56, 8)),
    "chase an agent": lambda s: s.porter.chase(s.disc),
    "flee": lambda s: s.porter.flee(s.crate),
    "stop": lambda s: s.disc.stop(),
    "move": lambda s: s.porter.move((-32, 0)),
    "teleport": lambda s: setattr(s.porter, "position", (8, 120)),
    "teleport a stepper": lambda s: setattr(s.stepper, "position", (8, 136)),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_happens_entirely_or_not_at_all(name):
    changed = Scene()
    CHANGES[name](changed)
    without, with_it = Scene().outcome(), changed.outcome()
    assert without != with_it
    for scene in interrupted(Scene, CHANGES[name], SAMPLE):
        assert scene.outcome() in (without, with_it)


@pytest.mark.parametrize("by_turns", [False, True])
def test_everyone_arrives_after_an_interrupted_update(by_turns):
    def make():
        scene = Scene()
        scene.porter.flee(scene.crate)
        scene.grid.block((0, 4))  # This puts a stepper in a wall.
        return scene

    def advance(scene):
        scene.crowd.step() if by_turns else scene.crowd.update(0.07)

    def finish(scene):
        for _ in range(6 * by_turns):
            scene.crowd.step()
        return scene.outcome()[1:]

    expected = finish(make())
    for scene in interrupted(make, advance, 2 * SAMPLE):
        scene.check_reservations()
        assert finish(scene) == expected


def test_an_interrupted_patrol_starts_or_leaves_the_old_order():
    for scene in interrupted(Scene, lambda s: s.porter.patrol([(8, 40), (56, 40)]), SAMPLE):
        columns = []
        for _ in range(16):
            scene.crowd.update(0.03)
            columns.append(scene.porter.cell[0])
        has_come_back = 0 in columns and 3 in columns[columns.index(0) :]
        assert has_come_back or (scene.porter.state, columns[-1]) == ("arrived", 4)


def test_a_second_interrupt_during_recovery():
    def fail():
        raise LookupError

    def recover(scene):
        with suppress(LookupError):
            scene.crowd._change(fail)

    expected = Scene().outcome()
    for scene in interrupted(Scene, recover, SAMPLE):
        assert scene.outcome() == expected


def test_growing_the_arrays():
    def make():
        crowd = pk.Crowd(pk.Grid(FIRST_CAPACITY + 1, 2, tile_size=16))
        for column in range(FIRST_CAPACITY):
            crowd.add((8 + 16 * column, 8))
        return crowd

    def grow(crowd):
        crowd.add((8, 24))
        crowd.update(0.01)

    for crowd in interrupted(make, grow, 3 * SAMPLE):
        agent = crowd.add((40, 24), SPEED).go_to((56, 24))
        crowd.update(0.06)
        assert (agent.state, agent.cell) == ("arrived", (3, 1))


def test_a_target_that_raises_changes_nothing():
    def run(failing_call):
        scene, calls = Scene(), count()

        def target():
            if next(calls) == failing_call:
                raise LookupError
            return 56, 8

        scene.disc.chase(target)
        if failing_call:
            with pytest.raises(LookupError):
                scene.crowd.update(0.05)
        scene.crowd.update(0.05)
        return scene.crowd.positions.tolist(), [agent.state for agent in scene.crowd]

    assert run(1) == run(None)

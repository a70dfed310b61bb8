"""Every edit and every query, in any order, on every kind of grid and unit."""

import math
import pickle

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

import pathkit as pk
from tests.routing import checks
from tests.routing.model import Model
from tests.routing.plane import plus
from tests.routing.worlds import OPTIONS, SEEDS, any_plane, movements, sample, worlds

SHAPES = st.tuples(st.integers(2, 7), st.integers(3, 9)) | st.just((4, 19))
COUNTS = st.sampled_from([1, 1, 3, 8])
UNITS = [
    {"size": 2},
    {"terrain": {"water": 1}, "elsewhere": math.inf},
    {"terrain": {"water": 0.5, "lava": math.inf}},
    {"size": 3, "elsewhere": 2},
]


class LiveMap(RuleBasedStateMachine):
    @initialize(
        world=worlds(["uniform", "patch", "mud", "extremes"], any_plane(SHAPES)), data=st.data()
    )
    def begin(self, world, data):
        self.grid = world.grid()
        self.model = Model(world, set(world.cells()) - set(world.open_cells()))
        world.costs[world.costs == math.inf] = 1
        unit = data.draw(st.sampled_from(UNITS)) | data.draw(movements(world.plane))
        self.views = [(self.grid, {}), (self.grid.for_unit(**unit), unit)]
        self.fields, self.searches = [], []

    def cells(self, seed, count):
        return sample(self.model.base.cells(), seed, count)

    def view(self, seed):
        """A grid, the obstacles to ignore, and the world that they make."""
        grid, unit = self.views[seed % 2]
        ignore = list(self.model.obstacles)[:: seed % 3 + 1] if seed % 5 < 2 else []
        return grid, ignore, lambda: self.model.world(ignore, **unit)

    def ask(self, seed, count):
        grid, ignore, make_world = self.view(seed)
        world = make_world()
        assert np.array_equal(grid.costs, self.model.world(**self.views[seed % 2][1]).costs)
        return world, grid, ignore, *sample(world.open_cells() * 3 + world.cells(), seed, count)

    @rule(seed=SEEDS, count=COUNTS, wall=st.booleans())
    def wall(self, seed, count, wall):
        cells = self.cells(seed, count)
        (self.grid.block if wall else self.grid.unblock)(cells)
        (self.model.walls.update if wall else self.model.walls.difference_update)(cells)

    @rule(seed=SEEDS, count=COUNTS, cost=st.sampled_from([0.25, 1, 6]))
    def set_cost(self, seed, count, cost):
        self.grid.set_cost(self.cells(seed, count), cost)
        for cell in self.cells(seed, count):
            self.model.base.costs[self.model.base.plane.place(cell)] = cost

    @rule(seed=SEEDS, name=st.sampled_from(["water", "water", "lava", None]))
    def set_terrain(self, seed, name):
        self.grid.set_terrain(self.cells(seed, 25), name)
        self.model.terrains |= dict.fromkeys(self.cells(seed, 25), name)

    @rule(seed=SEEDS, count=COUNTS, cost=st.sampled_from([math.inf, math.inf, 0.5, 4]))
    def add_obstacle(self, seed, count, cost):
        cells = self.cells(seed, count)
        self.model.obstacles[self.grid.add_obstacle(cells, cost)] = cells, cost

    @precondition(lambda self: self.model.obstacles)
    @rule(seed=SEEDS, count=COUNTS, stays=st.booleans())
    def move_or_remove_obstacle(self, seed, count, stays):
        (obstacle,) = sample(list(self.model.obstacles), seed, 1)
        if stays:
            obstacle.move_to(self.cells(seed, count))
            self.model.obstacles[obstacle] = self.cells(seed, count), obstacle.cost
        else:
            obstacle.remove()
            del self.model.obstacles[obstacle]

    @rule(seed=SEEDS, cost=st.sampled_from([0, 1, 3.5]), one_way=st.booleans())
    def add_link(self, seed, cost, one_way):
        a, b = self.cells(seed, 2)
        if a != b:
            link = self.grid.add_link(a, b, cost, one_way)
            self.model.links[link] = [(a, b, cost), (b, a, cost)][: 2 - one_way]

    @precondition(lambda self: self.model.links)
    @rule(seed=SEEDS)
    def remove_link(self, seed):
        (link,) = sample(list(self.model.links), seed, 1)
        link.remove()
        del self.model.links[link]

    @rule(seed=SEEDS, ways=st.integers(0, 2))
    def edges(self, seed, ways):
        plane, barred = self.model.base.plane, self.model.base.barred
        for a, side in zip(self.cells(seed, 6), sample(plane.sides, seed, 6), strict=True):
            if b := plane.moved(a, side):
                both = [(a, side), (b, plus((0, 0), side, -1))]
                if ways:
                    self.grid.block_edge(a, b, one_way=ways == 1)
                    barred.update(both[:ways])
                else:
                    self.grid.unblock_edge(a, b)
                    barred.difference_update(both)

    @rule(seed=SEEDS, within=st.integers(0, 2), partial=st.booleans(), options=OPTIONS)
    def find_path(self, seed, within, partial, options):
        world, grid, ignore, start, goal = self.ask(seed, 2)
        checks.route(world, grid, start, goal, ignore=ignore)
        checks.route(world, grid, start, goal, within, partial, ignore=ignore, **options)
        checks.any_angle(world, grid, start, goal, ignore=ignore)

    @rule(seed=SEEDS)
    def other_queries(self, seed):
        world, grid, ignore, start, *goals = self.ask(seed, 4)
        checks.nearest(world, grid, start, goals, ignore=ignore)
        checks.area(world, grid, start, 5.5555, ignore=ignore)
        distances = world.distances(start)
        for goal in goals:
            assert pk.connected(grid, start, goal, ignore=ignore) == (distances[goal] < math.inf)
            assert pk.line_of_sight(grid, start, goal, ignore=ignore) == world.sees(start, goal)

    @rule(seed=SEEDS)
    def see_through_water(self, seed):
        model, (a, b) = self.model, self.cells(seed, 2)
        water = [
            c for c, name in model.terrains.items() if name == "water" and model.cover(c) < math.inf
        ]
        assert pk.line_of_sight(self.grid, a, b, "water") == model.world().sees(a, b, water)

    @rule(seed=SEEDS)
    def would_block(self, seed):
        (grid, unit), cells = self.views[seed % 2], self.cells(seed, 7)
        world = self.model.world(**unit)
        self.model.obstacles["tower"] = cells[:3], math.inf
        walled = self.model.world(**unit)
        del self.model.obstacles["tower"]
        checks.blocking(world, walled, grid, cells[:3], cells[3:5], cells[5:])

    @rule(seed=SEEDS)
    def fields_keep_up(self, seed):
        if len(self.fields) < 2:
            (grid, ignore, make_world), goals = self.view(seed), self.cells(seed, 2)
            self.fields.append((make_world, pk.flow_field(grid, goals, ignore=ignore), goals))
        make_world, flow, goals = self.fields[seed % len(self.fields)]
        checks.field(make_world(), flow, goals)

    @rule(seed=SEEDS, options=OPTIONS | st.just({"algorithm": "theta"}))
    def begin_search(self, seed, options):
        (grid, ignore, make_world), ends = self.view(seed), self.cells(seed, 2)
        search = pk.Search(grid, *ends, ignore=ignore, **options)
        if not search.done:
            self.searches.append((make_world, search, *ends, options == {"algorithm": "theta"}))

    @rule(size=st.sampled_from([1, 3, 1000]))
    def advance_searches(self, size):
        for make_world, search, start, goal, is_any_angle in self.searches:
            if search.step(size):
                world = make_world()
                if is_any_angle and search.path:
                    assert world.walk_at_any_angle(search.path) < math.inf
                else:
                    world.check(search.path, start, goal, world.distances(start)[goal])
        self.searches = [each for each in self.searches if not each[1].done]

    @rule(seed=SEEDS)
    def prepare(self, seed):
        pk.prepare(self.views[seed % 2][0])

    @rule(seed=SEEDS)
    def pickled(self, seed):
        world, grid, ignore, start, goal = self.ask(seed, 2)
        grid, ignore = pickle.loads(pickle.dumps((grid, ignore)))
        checks.route(world, grid, start, goal, ignore=ignore)


def test_live_map():
    examples = settings().max_examples // 2
    run_state_machine_as_test(
        LiveMap, settings=settings(max_examples=examples, stateful_step_count=40)
    )

import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pathkit as pk
from tests.agents.arena import FRAME, Arena
from tests.agents.scenarios import SCENARIOS, doorway_with_own_goals
from tests.outside_data import data_files
from tests.routing.worlds import SEEDS, odd_worlds, sample

SHAPES = st.tuples(st.integers(3, 11), st.integers(3, 13))


@pytest.mark.compiled
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_all_arrive_and_come_to_rest(scenario, seed):
    scenario(seed).check_at_rest()


@pytest.mark.compiled
def test_the_same_inputs_replay_exactly():
    first, second = (doorway_with_own_goals(5).trails for _ in range(2))
    assert np.array_equal(first, second)


def in_pixels(world, tile_size):
    world.corners = "avoid"
    grid = world.grid(tile_size=tile_size)
    return grid, Arena(grid, world)


@settings(max_examples=settings().max_examples // 2)
@given(
    odd_worlds(["uniform", "mud"], SHAPES),
    SEEDS,
    st.sampled_from([0, 3, 7.9]),
    st.sampled_from([(32, 32), (48, 32)]),
    st.sampled_from([0.013, 0.05, 1]),
)
def test_a_lone_agent_arrives_on_any_grid(world, seed, radius, tile_size, dt):
    """It takes little longer than it would by cell centres, at each cell's own pace."""
    if not world.open_cells():
        return
    grid, arena = in_pixels(world, tile_size)
    start, goal = sample(world.open_cells(), seed, 2)
    speed = 500 * world.costs.min()
    agent = arena.crowd.add(grid.center(start), speed, radius).go_to(grid.center(goal))
    path = pk.find_path(grid, start, goal, partial=True)
    longest_step = math.hypot(*tile_size)
    limit = sum(max(world.cost(a), world.cost(b)) for a, b in pairwise(path))
    limit += 0 if path.found else world.cost(path[-1])  # It goes on to the wall.
    arena.run(
        limit * longest_step / speed + 2 * dt, dt, until=["arrived" if path.found else "blocked"]
    )
    if path.found:
        assert agent.position == pytest.approx(grid.center(goal), abs=1e-3)


@pytest.mark.compiled
@settings(max_examples=settings().max_examples // 5)
@given(odd_worlds(["uniform"], SHAPES), SEEDS, st.booleans())
def test_a_few_agents_arrive_on_any_grid(world, seed, shares_goal):
    world.costs[world.costs < math.inf] = 1
    # A push can send a disc over a ledge, from which its goal is out of reach.
    world.barred = {step for step in world.barred if world.is_walled(*step)}
    if len(world.open_cells()) < 30:
        return
    grid, arena = in_pixels(world, 32)
    cells = sample(world.open_cells(), seed, 20)
    routed = []
    for start, goal in zip(cells[:10], cells[-1:] * 10 if shares_goal else cells[10:], strict=True):
        agent = arena.crowd.add(grid.center(start), 150, 7).go_to(grid.center(goal))
        routed += [agent] * pk.connected(grid, start, goal)
    arena.run(40, 2 * FRAME, until=["arrived", "blocked"])
    arena.run(3, 2 * FRAME, until=None)
    assert {agent.state for agent in routed} <= {"arrived"}


@pytest.mark.compiled
@settings(max_examples=settings().max_examples // 5)
@given(SEEDS, st.sampled_from([FRAME, 0.1, 1]))
def test_chasers_of_all_sizes_catch_up_while_walls_come_and_go(seed, dt):
    grid = pk.Grid(22, 16, tile_size=16)
    arena, target = Arena(grid, seed=seed), [0.0, 0.0]
    random, crates = arena.random, [grid.add_obstacle([]) for _ in range(14)]
    for spot in arena.spots(15):
        arena.crowd.add(spot, random.uniform(60, 250), random.choice([2, 6, 8, 11, 20])).chase(
            target
        )
    for _ in range(12):
        for crate in random.choice(crates, 5):
            crate.move_to(grid.cells_in((*random.uniform(0, 300, 2), 20, 10)))
        target[:] = arena.spots(1)[0]
        arena.run(0.3, dt, until=None)
    for crate in crates:
        crate.remove()
    target[:] = 170, 130
    arena.run(12, dt)
    assert np.linalg.norm(arena.crowd.positions - target, axis=1).max() < 110
    arena.check_at_rest()


@pytest.mark.compiled
@pytest.mark.parametrize("costs", [[1], [1, 1, 2, 5]])
@pytest.mark.parametrize("radius", [2, 8])
def test_a_lone_agent_keeps_to_its_paths_time(costs, radius):
    random = np.random.default_rng(radius)
    array = random.choice(costs, (24, 30)) * (random.random((24, 30)) > 0.2)
    array[[0, -1]] = 1
    grid = pk.Grid.from_costs(array, tile_size=16)
    for start, goal in random.integers(30, size=(6, 2)).tolist():
        path, arena = pk.find_path(grid, (start, 0), (goal, 23)), Arena(grid)
        arena.crowd.add(grid.center(path[0]), 120, radius).go_to(grid.center(path[-1]))
        arena.run(1.05 * path.cost * 16 / 120)


@pytest.mark.compiled
@pytest.mark.parametrize(
    "file",
    [
        *data_files("tiled/kidscancode/**/level1.tmx"),
        *data_files("tiled/cc_pydew/**/*.tmx"),
        *data_files("tiled/pydew_uzh/**/forest.tmx"),
        *data_files("tiled/tuxemon/**/*town*.tmx")[:1],
    ],
)
def test_crowds_cross_published_game_maps(file):
    grid = pk.load_tmx(file).grid
    arena, side = Arena(grid), min(grid.tile_size)
    area = max((pk.reachable(grid, grid.cell_at(spot)) for spot in arena.spots(5)), key=len)
    starts, goals = np.reshape(
        [grid.center(cell) for cell in sample(list(area), 0, 60)], (2, 30, 2)
    )
    goals[15:] = goals[-1]
    for start, goal in zip(starts, goals, strict=True):
        arena.crowd.add(start, 10 * side, 0.35 * side).go_to(goal)
    arena.run(40, 3 * FRAME)
    arena.check_at_rest()

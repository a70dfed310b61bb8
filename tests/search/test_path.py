import pickle

import pytest

import pathkit as pk


@pytest.fixture
def path():
    return pk.find_path(pk.Grid(4, 2), (0, 1), (3, 1))


def test_a_path_is_a_sequence(path):
    cells = [(0, 1), (1, 1), (2, 1), (3, 1)]
    assert (list(path), path[-1], path[1:3]) == (cells, cells[-1], cells[1:3])
    assert list(reversed(path)) == cells[::-1]
    assert path.index((2, 1)) == 2
    assert {path: "kept"}[tuple(cells)] == "kept"
    with pytest.raises(IndexError):
        path[4]


def test_a_path_is_immutable(path):
    with pytest.raises(TypeError):
        path[0] = (1, 1)
    with pytest.raises(AttributeError):
        path.cost = 0


def test_a_path_can_go_to_another_process(path):
    twin = pickle.loads(pickle.dumps(path))
    assert (twin, twin.cost, twin.status, twin.bound) == (path, 3, pk.Status.FOUND, 1)

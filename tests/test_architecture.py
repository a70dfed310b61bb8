"""What docs/architecture.md says of the code, where import-linter cannot check it."""

import doctest
import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pathkit as pk
from tests.outside_data import ROOT
from tests.routing.worlds import SEEDS, queries, worlds
from tests.test_docs import fences

PAGE = ROOT / "docs" / "architecture.md"
PACKAGE = ROOT / "pathkit"


@pytest.fixture(scope="module")
def textbook():
    names = {}
    for example in doctest.DocTestParser().get_examples(fences(PAGE, "pycon")[0]):
        exec(example.source, names)
    return names["astar"]


@given(worlds(["uniform", "digits", "mud"]), SEEDS, st.sampled_from(["astar", "auto"]))
def test_the_textbook_astar_agrees_with_the_engine(textbook, world, seed, algorithm):
    grid = world.grid()
    for start, goal, _ in queries(world, seed):
        if grid.walkable(start):
            cost, cells = textbook(grid, start, goal)
            path = pk.find_path(grid, start, goal, algorithm=algorithm)
            assert cost == pytest.approx(path.cost)
            assert cost == math.inf or world.walk(cells) == pytest.approx(path.cost)


def test_every_file_and_method_that_the_page_names_exists():
    page = PAGE.read_text("utf-8")
    sources = {path.as_posix(): path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}
    files = re.findall(r"`((?!scripts|tests)[\w/]+\.py)`", page)
    methods = re.findall(r"`([A-Z]\w+)\.([a-z_]\w+)`", page)
    assert min(len(files), len(methods)) > 20
    assert [file for file in files if not any(p.endswith(f"/{file}") for p in sources)] == []
    assert [
        (owner, name)
        for owner, name in methods
        if not any(
            re.search(rf"class {owner}\b", s) and f"def {name}(" in s for s in sources.values()
        )
    ] == []


def test_each_step_of_a_walk_through_is_in_the_file_beside_it():
    row = r"^\| \d+\. .* \| `(.*?\.py)` \| `(?:\w+\.)?(\w+)` \|$"
    rows = re.findall(row, PAGE.read_text("utf-8"), re.MULTILINE)
    assert len(rows) == 24
    for file, method in rows:
        (path,) = [*PACKAGE.glob(f"routing/{file}"), *PACKAGE.glob(f"agents/{file}")]
        assert f"def {method}(" in path.read_text("utf-8")


def test_only_the_grid_package_reads_a_grids_private_attributes():
    private = re.compile(r"\b(_?grid|Grid)\._[a-z]")
    outside = [path for path in PACKAGE.rglob("*.py") if path.parent != PACKAGE / "grid"]
    assert len(outside) > 100
    assert [path for path in outside if private.search(path.read_text("utf-8"))] == []

import os
import warnings
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.staleness import stale_modules

os.environ["PATHKIT_CACHE"] = str(Path(__file__).parent.parent / "build" / "cache")
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")


pytest.register_assert_rewrite("tests.routing.checks", "tests.routing.oracle")


def pytest_addoption(parser):
    parser.addoption("--uncompiled", action="store_true", help="run the source as plain Python")
    parser.addoption("--examples", type=int, help="examples for each property test, at random")


def pytest_configure(config):
    if config.getoption("uncompiled"):
        import_module("tests.source_only")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "pathkit is running uncompiled")
        import pathkit

    if pathkit.COMPILED and (stale := stale_modules(Path(pathkit.__file__).parent)):
        names = ", ".join(path.name for path in stale)
        raise pytest.UsageError(f"older than their source: {names}; `python run.py test` rebuilds")
    examples = config.getoption("examples")
    settings.register_profile(
        "pathkit",
        max_examples=examples or (100 if pathkit.COMPILED else 25),
        derandomize=examples is None,
        deadline=None,
        database=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("pathkit")


def pytest_runtest_setup(item):
    from pathkit import COMPILED

    if item.get_closest_marker("uncompiled" if COMPILED else "compiled"):
        pytest.skip(f"only for the {'uncompiled' if COMPILED else 'compiled'} run")

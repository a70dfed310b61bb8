"""pathkit is imported late, since `--uncompiled` only takes effect after this file is read."""

import pytest


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    """No tables in memory, and a scratch folder in place of the user's."""
    monkeypatch.setenv("PATHKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("pathkit.puzzle.pattern_cache.loaded", {})
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def built_tables():
    return {}


@pytest.fixture
def tables(empty_cache, built_tables, monkeypatch):
    """Keeps tables in memory from test to test, with those for a blank in a corner ready."""
    from pathkit import puzzle

    monkeypatch.setattr("pathkit.puzzle.pattern_cache.loaded", built_tables)
    puzzle.prepare()
    return built_tables

"""The compiled and the uncompiled package."""

import os
import re
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from tests.outside_data import ROOT
from tests.staleness import stale_modules


def python(code):
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result


@pytest.mark.compiled
def test_both_builds_give_the_same_results():
    compiled = python("import tests.transcript").stdout.splitlines()
    assert len(compiled) > 100
    assert python("import tests.source_only, tests.transcript").stdout.splitlines() == compiled


def test_compiled_modules_put_brackets_round_several_exceptions():
    """Cython reads `except A, B:` as `except A as B:`, and so would not catch B."""
    sources = [path.with_suffix(".py") for path in (ROOT / "pathkit").rglob("*.pxd")]
    assert sources
    assert [path for path in sources if re.search(r"except [\w.]+,", path.read_text())] == []


def test_an_uncompiled_import_warns_once_with_the_remedy():
    unmuted = "import warnings; warnings.filterwarnings = lambda *_, **__: None"
    assert python(f"{unmuted}; import tests.source_only").stderr.count("Install a C compiler") == 1


@pytest.mark.parametrize("touched", ["a.py", "a.pxd", "b.pxd"])
def test_a_module_older_than_its_source_is_noticed(tmp_path, touched):
    package = tmp_path / "pathkit"
    package.mkdir()
    built = package / f"a{EXTENSION_SUFFIXES[0]}"
    for name in ("a.py", "a.pxd", "b.pxd", built.name):
        (package / name).write_text("from pathkit.b cimport B")
    assert stale_modules(package) == []
    os.utime(package / touched, (0, built.stat().st_mtime + 1))
    assert stale_modules(package) == [built]

"""setup.py, on a package of two small modules. scripts/check_install.py tries the real one."""

import os
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import entry_points
from pathlib import Path

import pytest

import pathkit as pk
from tests.outside_data import ROOT

# It makes empty files in no time, but fails on the source that BROKEN names.
COMPILER = """#!/bin/sh
case "$*" in *"$BROKEN"*) exit 1 ;; esac
while [ "$1" != -o ]; do shift; done
: > "$2"
"""
needs_sh = pytest.mark.skipif(os.name == "nt", reason="the stand-in compiler is a shell script")


@pytest.fixture
def project(tmp_path):
    for folder in ("pathkit", "demos", "maps"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "__init__.py").touch()
    for name in ("first.py", "first.pxd", "second.py", "second.pxd"):
        (tmp_path / "pathkit" / name).touch()
    shutil.copy(ROOT / "setup.py", tmp_path)
    (tmp_path / "cc").write_text(COMPILER)
    (tmp_path / "cc").chmod(0o755)
    return tmp_path


def build(project, *flags, **variables):
    """Gives the exit code, and the names of the compiled modules anywhere in the project."""
    tools = {"CC": str(project / "cc"), "LDSHARED": str(project / "cc"), "BROKEN": "no such file"}
    result = subprocess.run(
        [sys.executable, "setup.py", "build_ext", "--force", *flags],
        cwd=project,
        env={**os.environ, "PATHKIT_REQUIRE_COMPILED": "", **tools, **variables},
        capture_output=True,
    )
    return result.returncode, {path.name.partition(".")[0] for path in project.rglob("*.so")}


@needs_sh
@pytest.mark.parametrize("flags", [[], ["--inplace"]])
def test_one_failure_discards_every_module_even_of_an_earlier_build(project, flags):
    assert build(project, *flags) == (0, {"first", "second", "_cython_runtime"})
    assert build(project, *flags, BROKEN="second.c") == (0, set())


@needs_sh
@pytest.mark.parametrize(("required", "code"), [("", 0), ("1", 1)])
def test_no_compiler_fails_only_if_one_is_required(project, required, code):
    (project / "cc").unlink()
    assert build(project, PATHKIT_REQUIRE_COMPILED=required) == (code, set())


def test_the_command_and_the_changelog_have_the_version():
    command = [sys.executable, "-m", "pathkit", "--version"]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert printed.split()[:2] == ["pathkit", pk.__version__]
    assert f"\n## {pk.__version__}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")


def test_pyinstaller_can_find_the_hook():
    hooks = entry_points(group="pyinstaller40", name="hook-dirs")
    folders = [folder for hook in hooks if "pathkit" in hook.value for folder in hook.load()()]
    assert any(Path(folder, "hook-pathkit.py").exists() for folder in folders)


@pytest.mark.parametrize("folder", ["demos", "maps"])
def test_every_bundled_file_is_of_a_kind_that_is_installed(folder):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    kinds = settings["tool"]["setuptools"]["package-data"]["*"]
    patterns = ["*.py", "*.pyc", *(kind.removeprefix("**/") for kind in kinds)]
    files = [path for path in (ROOT / folder).rglob("*") if path.is_file()]
    assert [path for path in files if not any(map(path.match, patterns))] == []

"""Every `>>>` sample in the docs and docstrings prints what it says, and every program runs."""

import doctest
import re
import subprocess
import sys
from importlib import import_module

import pytest

import pathkit
from tests.outside_data import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
CANDIDATES = [*PAGES, *ROOT.glob("pathkit/**/*.py")]
FILES = sorted(file for file in CANDIDATES if ">>> " in file.read_text("utf-8"))


def fences(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


PROGRAMS = [
    pytest.param(program, id=f"{page.name}-{number}")
    for page in PAGES
    for number, program in enumerate(fences(page, "python"), 1)
]


def play(program, folder):
    (folder / "game.py").write_text(program, "utf-8")
    command = [sys.executable, ROOT / "tests" / "headless.py", "game.py"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.relative_to(ROOT).as_posix())
def test_samples(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if file.suffix == ".md":
        text = "\n".join(fences(file, "pycon"))
        tests = [doctest.DocTestParser().get_doctest(text, {}, file.name, str(file), 0)]
    else:
        name = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        tests = doctest.DocTestFinder().find(
            import_module(name),
            extraglobs={name: getattr(pathkit, name) for name in pathkit.__all__},
        )
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    results = [runner.run(test) for test in tests]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


@pytest.mark.parametrize("program", PROGRAMS)
def test_programs(program, tmp_path):
    result = play(program, tmp_path)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("loop", "complaint"),
    [
        ("while True", "ignores QUIT"),
        ("for _ in range(3)", "ended before QUIT"),
        ("while not pygame.event.get(pygame.QUIT)", "nothing moved"),
    ],
)
def test_a_broken_program_is_noticed(loop, complaint, tmp_path):
    program = f"import pygame\npygame.display.set_mode((9, 9))\n{loop}: pygame.display.flip()"
    assert complaint in play(program, tmp_path).stderr

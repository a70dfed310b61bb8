"""What shows only in a fresh interpreter."""

import json

import pytest

from tests.cli.process import python

WITHOUT_PYGAME = "import sys; sys.modules['pygame'] = None\n"
COMMAND = "from pathkit.cli.main import main; sys.exit(main())"


def test_loading_and_routing_import_neither_pygame_nor_pytmx(tmp_path):
    code = (
        "import sys, pathkit.cli.main as cli; cli.main(['path', 'village', 'hero', 'farm'])\n"
        "print({'pygame', 'pytmx'} & sys.modules.keys())"
    )
    lines = python(tmp_path, "-c", code).stdout.splitlines()
    assert (lines[0][:6], lines[-1]) == ("found:", "set()")


@pytest.mark.parametrize("line", ["demo", "path village hero farm --png a.png"])
def test_what_needs_pygame_says_how_to_get_it(tmp_path, line):
    result = python(tmp_path, "-c", WITHOUT_PYGAME + COMMAND, *line.split())
    assert result.returncode == 2
    (error,) = result.stderr.splitlines()
    assert error.endswith("pip install pygame-ce")


def test_level_tmx_needs_no_pygame(tmp_path):
    code = "import pathkit as pk; print(pk.load_tmx(pk.bundled_map('village')).tmx.width)"
    result = python(tmp_path, "-c", WITHOUT_PYGAME + code)
    assert result.stdout == "34\n"


def test_json_stays_clean_when_pygame_draws(tmp_path):
    line = "path village hero farm --json --png a.png"
    result = python(tmp_path, "-m", "pathkit", *line.split())
    assert (result.returncode, result.stderr) == (0, "")
    assert json.loads(result.stdout)["found"]
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("has_pygame", [True, False])
def test_the_package_can_be_explored_with_or_without_pygame(tmp_path, has_pygame):
    code = (
        "import pydoc, pathkit as pk; from pathkit import *\n"
        "print('draw' in dir(pk), 'graph' in dir(pk), type(Crowd).__name__)\n"
        "print('find_path(' in pydoc.render_doc(pk, renderer=pydoc.plaintext))\n"
        "import pathkit.draw"
    )
    result = python(tmp_path, "-c", code if has_pygame else WITHOUT_PYGAME + code)
    lines = [line for line in result.stdout.splitlines() if not line.startswith("pygame")]
    assert lines == [f"{has_pygame} True type", "True"]
    assert result.stderr.endswith("pip install pygame-ce\n") != has_pygame
    assert result.returncode == (not has_pygame)

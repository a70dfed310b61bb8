"""Every `>>>` sample in the docs and the docstrings runs, and prints what it says."""

import doctest
import re
from importlib import import_module

import pytest

import pathkit
from tests.outside_data import ROOT

CANDIDATES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("pathkit/**/*.py")]
FILES = sorted(file for file in CANDIDATES if ">>> " in file.read_text("utf-8"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.relative_to(ROOT).as_posix())
def test_samples(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if file.suffix == ".md":
        text = "\n".join(re.findall(r"```pycon\n(.*?)```", file.read_text("utf-8"), re.DOTALL))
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

import json
from typing import NamedTuple

import pytest


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def error(self):
        """The message of a run that failed as bad input must."""
        assert (self.status, self.out) == (2, "")
        (line,) = self.err.splitlines()
        assert line.startswith("pathkit: error: ")
        return line


@pytest.fixture
def pathkit(capsys, tmp_path, monkeypatch):
    """Runs a command line in a scratch folder."""
    from pathkit.cli.main import main  # Late, as `--uncompiled` acts after this file is read.

    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        return Result(main([*line.split(), *more]), *capsys.readouterr())

    return run

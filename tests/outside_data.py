"""Public data sets that cannot be shipped. Tests that read them skip when they are absent."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("PATHKIT_DATA", ROOT.parent / "shared" / "data"))


def data_files(pattern):
    """Parameters for `pytest.mark.parametrize`, which skips the test if there are none."""
    paths = sorted(DATA.glob(pattern))
    return [pytest.param(path, id=path.relative_to(DATA).as_posix()) for path in paths]

"""Sets pathkit up in .venv, then runs the demo or the tests. It needs only Python.

python run.py demo [options of `pathkit demo`]
python run.py test [options of pytest]
python run.py bench [options of the benchmarks]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = Path(os.environ.get("PATHKIT_VENV", ROOT / ".venv")).absolute()
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LEAST_PYTHON = (3, 15)
# For each task: the extras that it needs, and what to run.
TASKS = {
    "demo": ("demos", ["-m", "pathkit", "demo"]),
    "test": ("demos,test", ["-m", "pytest"]),
    "bench": ("demos,bench", ["-m", "benchmarks"]),
}


def build_inputs() -> list[Path]:
    declarations = sorted((ROOT / "pathkit").rglob("*.pxd"))
    sources = [path.with_suffix(".py") for path in declarations]
    return [ROOT / "pyproject.toml", ROOT / "setup.py", *declarations, *sources]


def fingerprint() -> str:
    """Changes when the build's inputs are touched, or its products come or go."""
    stamps = [(path, path.stat().st_mtime_ns) for path in build_inputs()]
    products = sorted(p for p in (ROOT / "pathkit").rglob("*") if p.suffix in (".so", ".pyd"))
    return hashlib.sha256(repr((stamps, products)).encode()).hexdigest()


def set_up(extras: str) -> None:
    receipt = ENVIRONMENT / f"installed-{extras}"
    if receipt.exists() and receipt.read_text() == fingerprint():
        return
    print(f"Installing into {ENVIRONMENT} and compiling. This takes a few minutes.", flush=True)
    if not any(ENVIRONMENT.glob("installed-*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install = ["install", "--quiet", "--disable-pip-version-check", "--editable", f".[{extras}]"]
    subprocess.run([PYTHON, "-m", "pip", *install], cwd=ROOT, check=True)
    receipt.write_text(fingerprint())


def main(task: str = "", *arguments: str) -> "int | str":
    if sys.version_info < LEAST_PYTHON:
        return f"pathkit needs Python {'.'.join(map(str, LEAST_PYTHON))} or later"
    if task not in TASKS:
        return __doc__
    extras, command = TASKS[task]
    try:
        set_up(extras)
    except subprocess.CalledProcessError:
        return "The set-up failed, for the reason above."
    folder = None if task == "demo" else ROOT
    return subprocess.run([PYTHON, *command, *arguments], cwd=folder, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

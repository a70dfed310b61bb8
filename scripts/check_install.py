"""Installs the last commit as a user would, each way into a new environment, and tries it.

python scripts/check_install.py wheel frozen sdist git=python3.15 no-compiler

A way takes the Python after its "=", or else this one. "frozen" installs the wheel and freezes a
game with PyInstaller. Each build takes minutes; a wheel is built once for each Python.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WAYS = ("wheel", "sdist", "git", "no-compiler", "frozen")
HEADLESS = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
WARNING = "pathkit is running uncompiled"
LIST_FILES = "import importlib.metadata as m; print(*m.files('pygame-pathkit'), sep='\\n')"
# It imports only `pathkit`, so the hook must supply the rest.
GAME = """
import pygame
import pathkit as pk

level = pk.load_tmx(pk.bundled_map("village"))
crowd = pk.Crowd(level.grid)
hero = crowd.add(level.find("hero").center, speed=200, radius=6).go_to(level.find("farm").center)
screen = pygame.display.set_mode((640, 400))
for _ in range(300):
    crowd.update(1 / 30)
    pk.draw.level(screen, level)
    pygame.display.flip()
public = [getattr(pk, name) for name in [*pk.__all__, "graph", "puzzle"]]
print(pk.COMPILED, hero.state)
"""


def run(*command: object, cwd: Path, **variables: str) -> str:
    """Gives all that the command printed, or exits with it if the command failed."""
    words = [str(word) for word in command]
    environment = {**os.environ, **HEADLESS, "PYTHONPATH": "", **variables}
    result = subprocess.run(words, cwd=cwd, env=environment, capture_output=True, text=True)
    output = result.stdout + result.stderr
    require(result.returncode == 0, f"{' '.join(words)} failed:\n{output}")
    return output


def require(condition: bool, complaint: str) -> None:
    if not condition:
        sys.exit(complaint)


def new_environment(python: str, folder: Path) -> Path:
    """Gives the folder of its programs."""
    run(python, "-m", "venv", "--clear", folder, cwd=folder.parent)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def pip(programs: Path, *arguments: object, **variables: str) -> None:
    run(programs / "python", "-m", "pip", *arguments, cwd=programs.parent, **variables)


def sdist(scratch: Path) -> Path:
    if not any(scratch.glob("*.tar.gz")):
        run("git", "clone", ROOT, "clone", cwd=scratch)
        programs = new_environment(sys.executable, scratch / "builder")
        pip(programs, "install", "build")
        run(programs / "python", "-m", "build", "--sdist", "--outdir", ".", "clone", cwd=scratch)
    return next(scratch.glob("*.tar.gz"))


def wheel(programs: Path, scratch: Path) -> Path:
    folder = scratch / run(programs / "python", "--version", cwd=scratch).strip().replace(" ", "")
    if not any(folder.glob("*.whl")):
        pip(programs, "wheel", "--no-cache-dir", "--no-deps", "--wheel-dir", folder, sdist(scratch))
    return next(folder.glob("*.whl"))


def install(way: str, programs: Path, scratch: Path) -> None:
    if way == "git":
        source = f"git+{ROOT.as_uri()}@{run('git', 'rev-parse', 'HEAD', cwd=ROOT).strip()}"
    else:
        file = wheel(programs, scratch) if way in ("wheel", "frozen") else sdist(scratch)
        source = file.as_uri()
    # With nothing on the PATH, no compiler can be found.
    variables = {"PATH": str(programs), "CC": "cc"} if way == "no-compiler" else {}
    # pip's cache would hand over the wheel that another way built.
    pip(programs, "install", "--no-cache-dir", f"pygame-pathkit[demos] @ {source}", **variables)


def check_files(programs: Path, compiled: bool) -> None:
    listing = run(programs / "python", "-c", LIST_FILES, cwd=programs.parent)
    files = [Path(line) for line in listing.splitlines()]
    tops = {file.parts[0] for file in files if not file.parts[0].endswith(".dist-info")}
    require(tops == {"pathkit", ".."}, f"site-packages got {tops}")  # ".." has the command.
    built = sum(file.suffix in (".so", ".pyd") for file in files)
    expected = sum(file.suffix == ".pxd" for file in files) + 1 if compiled else 0
    require(built == expected, f"{built} modules are compiled, not {expected}")


def check_commands(programs: Path, compiled: bool) -> None:
    picture = programs.parent / "demo.png"
    for arguments, expected in [
        (["--version"], "(compiled)" if compiled else "(uncompiled)"),
        (["path", "village", "hero", "farm"], "found: cost"),
        (["puzzle", "1 2 3 4 5 6 0 7 8"], "2 moves"),
        (["demo", "--frames", "5", "--screenshot", str(picture)], ""),
    ]:
        output = run(programs / "pathkit", *arguments, cwd=programs.parent)
        require(expected in output, f"pathkit {arguments[0]} printed:\n{output}")
        require((WARNING in output) != compiled, f"the warning is wrong in:\n{output}")
    require(picture.exists(), "the demo saved no picture")


def check_frozen(programs: Path) -> None:
    folder = programs.parent
    (folder / "game.py").write_text(GAME)
    pip(programs, "install", "pyinstaller")
    run(programs / "pyinstaller", "game.py", cwd=folder)
    shutil.rmtree(folder / ("Lib" if os.name == "nt" else "lib"))  # The game must stand alone.
    output = run(folder / "dist" / "game" / "game", cwd=folder)
    require("True arrived" in output, f"the frozen game printed:\n{output}")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("ways", nargs="*", default=WAYS, metavar="WAY[=PYTHON]")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="work there; reuse its builds")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = (options.keep or Path(temporary)).resolve()
        scratch.mkdir(exist_ok=True)
        for request in options.ways:
            way, _, python = request.partition("=")
            require(way in WAYS, f"{way} is not one of {', '.join(WAYS)}")
            programs = new_environment(python or sys.executable, scratch / way)
            install(way, programs, scratch)
            check_files(programs, compiled=way != "no-compiler")
            check_commands(programs, compiled=way != "no-compiler")
            version = run(programs / "python", "--version", cwd=scratch).strip()
            if way == "frozen":
                check_frozen(programs)
            print(f"{way} on {version}: passed", flush=True)


if __name__ == "__main__":
    main()

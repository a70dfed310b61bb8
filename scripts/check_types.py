"""Type-checks the programs in the docs as a user's editor would: python scripts/check_types.py

mypy and pyright run with their default settings in a scratch folder, where pathkit is a library.
They must accept every program in README.md and docs/. In tests/types/ they must refuse the lines
that end in `# refused`, and no others, which shows that pathkit's types are not all `Any`.
"""

import ast
import doctest
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
REFUSED = "# refused"
# These libraries ship no types. Ignoring all such imports would hide the loss of pathkit's own.
MYPY_INI = "[mypy]\n[mypy-pathfinding.*,pyscroll.*,networkx.*]\nignore_missing_imports = True\n"

type Complaint = tuple[str, int, str]
"""A file's name, a line number from 1, and the checker's message."""


def fences(text: str, language: str) -> Iterator[tuple[int, str]]:
    """Each code block in a language, with the number of lines above it."""
    for match in re.finditer(rf"```{language}\n(.*?)```", text, re.DOTALL):
        yield text.count("\n", 0, match.start(1)), match[1]


def session(text: str) -> str:
    """A page's `>>>` samples as one program, with each statement on the line it has in the page."""
    program = ""
    for above, block in fences(text, "pycon"):
        for example in doctest.DocTestParser().get_examples(block):
            program += "\n" * (above + example.lineno - program.count("\n"))
            # The prompt prints a bare expression. In a file, pyright would call it unused.
            statement = ast.parse(example.source).body[0]
            is_printed = isinstance(statement, ast.Expr) and example.want
            program += f"print({ast.unparse(statement)})\n" if is_printed else example.source
    return program


def programs() -> Iterator[tuple[Path, str]]:
    """Each program to check, after the file that it comes from. Line numbers are that file's."""
    for page in PAGES:
        text = page.read_text("utf-8")
        for above, block in fences(text, "python"):
            yield page, "\n" * above + block
        if program := session(text):
            yield page, program
    for file in sorted(ROOT.glob("tests/types/*.py")):
        yield file, file.read_text("utf-8")


def run(folder: Path, *command: str) -> str:
    """Runs a checker in `folder / "game"`, and returns what it printed."""
    environment = os.environ | {"PYTHONPATH": str(folder / "libraries")}
    result = subprocess.run(
        [sys.executable, "-m", *command],
        cwd=folder / "game",
        env=environment,
        capture_output=True,
        text=True,
    )
    if result.returncode not in (0, 1) or not result.stdout:
        sys.exit(f"{command[0]} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def mypy(folder: Path) -> list[Complaint]:
    output = run(folder, "mypy", "--check-untyped-defs", "--output=json", ".")
    found = map(json.loads, output.splitlines())
    return [(e["file"], e["line"], e["message"]) for e in found if e["severity"] == "error"]


def pyright(folder: Path) -> list[Complaint]:
    """Warnings count too. With --outputjson, its launcher does not ask PyPI about updates."""
    output = run(folder, "pyright", "--outputjson", "--pythonpath", sys.executable)
    found = json.loads(output)["generalDiagnostics"]
    return [(Path(e["file"]).name, e["range"]["start"]["line"] + 1, e["message"]) for e in found]


def main() -> int:
    sources = {f"program_{number}.py": source for number, source in enumerate(programs())}
    expected = {
        (name, number)
        for name, (_, program) in sources.items()
        for number, line in enumerate(program.splitlines(), 1)
        if line.endswith(REFUSED)
    }
    with TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        folder = Path(scratch)
        # The checkers cannot follow an editable install's import hook, so they get a copy.
        binaries = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
        shutil.copytree(ROOT / "pathkit", folder / "libraries" / "pathkit", ignore=binaries)
        (folder / "game").mkdir()
        (folder / "game" / "mypy.ini").write_text(MYPY_INI)
        for name, (_, program) in sources.items():
            (folder / "game" / name).write_text(program, "utf-8")
        runs = {checker.__name__: pool.submit(checker, folder) for checker in (mypy, pyright)}
        results = {checker: future.result() for checker, future in runs.items()}

    failures = 0
    for checker, complaints in results.items():
        wrong = [each for each in complaints if each[:2] not in expected]
        missed = expected - {each[:2] for each in complaints}
        wrong += [(*place, "accepted a line that it must refuse") for place in sorted(missed)]
        for name, line, message in wrong:
            print(f"{sources[name][0].relative_to(ROOT)}:{line}: {checker}: {message}")
        failures += len(wrong)
    print(f"{len(sources)} programs, {len(expected)} lines to refuse, {failures} failures")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

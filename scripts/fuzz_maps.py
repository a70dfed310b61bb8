"""Fuzzes the map readers with atheris. Anything but a grid or a `PathkitError` is a fault.

python scripts/fuzz_maps.py SUFFIX CORPUS_FOLDER -max_total_time=60

SUFFIX is tmx, tmj, csv, map or npy. Put some small sample maps in the folder first.
"""

import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["pathkit"]):
    from pathkit.cli.map_files import read_array_grid, read_csv_grid, read_text_grid
    from pathkit.errors import PathkitError
    from pathkit.tiled.load import load_tmx


def read_level(file: Path) -> object:
    return load_tmx(file).objects


READERS = {
    "tmx": read_level,
    "tmj": read_level,
    "csv": read_csv_grid,
    "map": read_text_grid,
    "npy": lambda file: read_array_grid(file, None),
}


def main(suffix: str, *options: str) -> None:
    with TemporaryDirectory() as folder:
        file = Path(folder, f"sample.{suffix}")

        def attempt(content: bytes) -> None:
            file.write_bytes(content)
            with suppress(PathkitError):
                READERS[suffix](file)

        atheris.Setup([sys.argv[0], *options], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])

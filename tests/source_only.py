"""Importing this makes pathkit load from its source files, whatever has been compiled."""

import sys
import warnings
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from importlib.util import find_spec
from pathlib import Path

assert "pathkit" not in sys.modules
package = Path(find_spec("pathkit").origin).parent
for folder in {path.parent for path in package.rglob("__init__.py")}:
    sys.path_importer_cache[str(folder)] = FileFinder(
        str(folder), (SourceFileLoader, SOURCE_SUFFIXES)
    )

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "pathkit is running uncompiled")
    import pathkit

assert not pathkit.COMPILED

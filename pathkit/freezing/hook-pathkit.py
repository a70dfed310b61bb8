"""Lists the modules and data that PyInstaller's analysis of imports would miss.

It cannot see the imports in compiled modules, or the bundled maps.
"""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from pathkit.compiled import COMPILED

NOT_FOR_GAMES = {"__main__", "cli", "demos", "freezing"}

hiddenimports = collect_submodules(
    "pathkit", filter=lambda name: NOT_FOR_GAMES.isdisjoint(name.split("."))
)
datas = collect_data_files("pathkit.maps")
# Compiled modules do not need Cython, but PyInstaller finds it in the source beside them.
excludedimports = ["cython"] if COMPILED else []

"""Tells PyInstaller what lazy imports and compiled modules hide from it."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from pathkit.compiled import COMPILED

NOT_FOR_GAMES = {"__main__", "cli", "demos", "freezing"}

hiddenimports = collect_submodules(
    "pathkit", filter=lambda name: NOT_FOR_GAMES.isdisjoint(name.split("."))
)
datas = collect_data_files("pathkit.maps")
# PyInstaller also follows imports in the source beside a compiled module, which needs no Cython.
excludedimports = ["cython"] if COMPILED else []

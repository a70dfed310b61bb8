"""Finds compiled modules that no longer match their source."""

import re
from importlib.machinery import EXTENSION_SUFFIXES


def stale_modules(package):
    """The compiled modules under a package's folder that are older than what they come from."""
    built = package.rglob(f"*{EXTENSION_SUFFIXES[0]}")
    return [path for path in built if _is_stale(path, package.parent)]


def _is_stale(built, root):
    name = built.name.partition(".")[0]
    if name == "_cython_runtime":
        return False
    declarations = _declarations(built.with_name(f"{name}.pxd"), root, set())
    sources = [built.with_name(f"{name}.py"), *declarations]
    return any(not s.exists() or s.stat().st_mtime > built.stat().st_mtime for s in sources)


def _declarations(pxd, root, seen):
    seen.add(pxd)
    text = pxd.read_text() if pxd.exists() else ""
    for module, name in re.findall(r"^from (pathkit\S+) cimport (\w+)", text, re.MULTILINE):
        place = root / module.replace(".", "/")
        imported = (place / name if place.is_dir() else place).with_suffix(".pxd")
        if imported not in seen:
            _declarations(imported, root, seen)
    return seen

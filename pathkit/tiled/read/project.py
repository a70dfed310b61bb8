"""Reads the default properties of custom classes, which Tiled keeps in a .tiled-project file.

A map does not name its project. We take the nearest one, in the map's folder or above it, whose
list of folders contains the map.
"""

import os
from functools import cached_property
from pathlib import Path
from typing import Literal
from xml.etree.ElementTree import Element

from pathkit.checks import show
from pathkit.errors import MapError
from pathkit.files import reading
from pathkit.tiled.model.items import Properties
from pathkit.tiled.read.documents import PROJECT_SUFFIX, read_root
from pathkit.tiled.read.elements import properties_of, referenced_path

type Usage = Literal["layer", "object", "tile"]


class Project:
    """The class defaults for one map. The search for its project waits until a class is used."""

    def __init__(self, map_folder: Path) -> None:
        self._map_folder = Path(os.path.normpath(map_folder))

    def defaults(self, class_name: str, usage: Usage) -> Properties:
        """The default properties of a class. Empty unless the project allows it for `usage`."""
        found = self._members.get((class_name, usage)) if class_name else None
        if not found:
            return {}
        (path, members), *others = found.items()
        for other_path, other_members in others:
            if other_members != members:
                raise MapError(
                    f"the projects {path} and {other_path} both hold this map, and give the "
                    f"class {show(class_name)} different members; move one of them away"
                )
        return members

    @cached_property
    def _members(self) -> dict[tuple[str, str], dict[Path, Properties]]:
        """For each class and usage, the default properties that each project gives it."""
        members: dict[tuple[str, str], dict[Path, Properties]] = {}
        for path, project in self._nearest_projects().items():
            for each in project.findall("class"):
                with reading(path):
                    values = properties_of(each)
                for usage in each.get("useAs", "").split():
                    members.setdefault((each.get("name", ""), usage), {}).setdefault(path, values)
        return members

    def _nearest_projects(self) -> dict[Path, Element]:
        """The projects that contain the map, from the nearest folder that has any."""
        for folder in (self._map_folder, *self._map_folder.parents):
            projects = {}
            for path in _projects_in(folder):
                with reading(path):
                    projects[path] = read_root(path, "project")
            if holding := {p: root for p, root in projects.items() if self._holds(root, folder)}:
                return holding
        return {}

    def _holds(self, project: Element, folder: Path) -> bool:
        """Whether the map lies in one of the folders of a project that is saved in `folder`."""
        names = [each.get("source", "") for each in project.findall("folder")] or ["."]
        paths = (os.path.normpath(referenced_path(folder, name)) for name in names)
        return any(map(self._map_folder.is_relative_to, paths))


def _projects_in(folder: Path) -> list[Path]:
    try:
        names = [name for name in os.listdir(folder) if name.endswith(PROJECT_SUFFIX)]
    except OSError:  # The player may not have permission to list a folder above the game.
        return []
    # macOS leaves a hidden "._" file beside each file that it copies to another disk.
    return [folder / name for name in sorted(names) if not name.startswith("._")]

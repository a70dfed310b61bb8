"""Tiled's own programs, as oracles. A test that needs one skips where it is not installed."""

import json
import os
import shutil
import subprocess

import pygame
import pytest


def _run(folder, program, *arguments):
    if shutil.which(program) is None:
        pytest.skip(f"{program} is not installed")
    homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), str(folder))
    environment = os.environ | homes | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(
        [program, *arguments], env=environment, check=True, capture_output=True, timeout=60
    )


def flattened(path, folder, kind):
    """The map as Tiled saves it with its tilesets and templates inside."""
    file = folder / f"export.{kind}"
    _run(
        folder, "tiled", "--embed-tilesets", "--detach-templates", "--export-map", kind, path, file
    )
    return file


def export(path, folder):
    return json.loads(flattened(path, folder, "json").read_bytes())


def picture(path, folder, *options):
    file = folder / "picture.png"
    _run(folder, "tmxrasterizer", "--no-smoothing", *options, path, file)
    return pygame.image.load(file)

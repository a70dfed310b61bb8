"""Runs Python as a user on a machine with no display would."""

import os
import subprocess
import sys

DESKTOP_VARIABLES = ("SDL_", "PYGAME_", "DISPLAY", "WAYLAND_", "XDG_RUNTIME_DIR")


def python(folder, *arguments):
    environment = {k: v for k, v in os.environ.items() if not k.startswith(DESKTOP_VARIABLES)}
    return subprocess.run(
        [sys.executable, "-W", "ignore:pathkit is running uncompiled", *arguments],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )

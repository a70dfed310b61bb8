"""The time of a whole frame of each demo scene, drawn off-screen while the pointer moves."""

import math
import os
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from benchmarks.timing import duration, print_table, timed

FRAMES = 300
FRAME = 1 / 60
# For each case: the scene, and the keys to press first.
CASES = {
    "menu": ("menu", ""),
    "explore": ("explore", ""),
    "explore, with walls and routes shown": ("explore", "gr"),
    "lab": ("lab", ""),
    "chase": ("chase", ""),
    "chase, 1,000 chasers": ("chase", "h"),
    "chase, 1,000 chasers and the flow field": ("chase", "hf"),
    "towers, four waves at once": ("towers", "   "),
    "tactics": ("tactics", " "),
    "puzzle, solving itself": ("puzzle", " "),
    "puzzle, building tables": ("puzzle", "tc"),
    "graph": ("graph", ""),
}


def scenes() -> bool:
    lines, is_met = [], True
    with (
        TemporaryDirectory() as cache,
        patch.dict(os.environ, SDL_VIDEODRIVER="dummy", PATHKIT_CACHE=cache),
    ):
        for case, (name, keys) in CASES.items():
            times = _frame_times(name, keys)
            figures = times.mean(), np.percentile(times, 99), times.max()
            is_met &= bool(figures[1] < FRAME)
            lines.append([case, *map(duration, figures)])
    print_table("Demo frames", ["", "Mean", "99th percentile", "Longest"], lines)
    print(f"Target: 99 frames in 100 within {duration(FRAME)}. {'Met' if is_met else 'MISSED'}.")
    return is_met


def _frame_times(name: str, keys: str) -> np.ndarray:
    from pathkit.demos.autoplay import Autoplay
    from pathkit.demos.window import start_display

    start_display()
    game = Autoplay(name)
    for key in keys:
        game.press(ord(key))
    game.wait(0.2)
    x, y = game.scene.stage.center
    places = [(x + 400 * math.cos(n / 50), y + 200 * math.sin(n / 30)) for n in range(FRAMES)]
    return np.array([timed(game.point, place)[0] for place in places])

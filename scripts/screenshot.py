"""Saves docs/images/explore.png. Run it after changing the demo, its map or the art."""

import os
from pathlib import Path

from pathkit.cli.main import main

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "explore.png"

if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"  # Off-screen time is fixed, so the picture is too.
    raise SystemExit(main(["demo", "--screenshot", str(PICTURE)]))

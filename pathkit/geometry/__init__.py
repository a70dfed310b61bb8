"""Lines, walls and discs on a grid. Nothing here searches."""

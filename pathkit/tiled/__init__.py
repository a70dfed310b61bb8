"""Loads Tiled maps as levels. Start at `load`, which calls the sub-packages in order."""

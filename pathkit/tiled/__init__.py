"""Turns Tiled maps into levels."""

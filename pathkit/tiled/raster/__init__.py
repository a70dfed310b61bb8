"""Rasterization: snaps shapes to the grid, scan-converts them, and paints the cells they cover."""

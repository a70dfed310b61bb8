"""A Tiled map as data: geometry, layers, tiles, objects and their shapes. No file is read here."""

"""Parsers for Tiled's XML and JSON files: maps, tilesets, templates, projects and images."""

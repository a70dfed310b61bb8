"""The bundled Tiled maps and their tileset."""

"""Conversion to and from `pytmx.TiledMap`. It is imported only when a game uses one."""

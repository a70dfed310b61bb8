"""The demo scenes, one to a file. Each uses only the public API.

`scene`, `widgets`, `view`, `sprites`, `menu` and `window` are what they share.
"""

"""The grid: its cells' costs, its movement rules, its geometry in pixels, and edits to it.

`grid.Grid` is the public class. An edit goes through the `editor` into the `layers`, which hold
what was set. A cell `table` derives the costs and legal moves from those, and searches read that.

Inside pathkit a cell is known by its *node*, row * width + column. Its *own cost* is the one that
it was given, before obstacles and terrain are taken into account.
"""

"""Lines, walls and discs on a grid. Nothing here searches a graph.

Three modules walk along a straight line, each for a different purpose:

- `bresenham` gives the fewest legal moves that stay close to the line between two cells. It may
  skip a cell that the line only clips. Use it to make a path look straight.
- `raycast` gives every cell that the line between two cell centres passes through, in exact
  integer arithmetic. `line_of_sight` builds sight and any-angle costs on it.
- `collision` follows a line between any two pixel positions, in floating point, for a disc
  with a radius. Agents move by it.

`wall_segments` gives the walls' outlines in pixels, and tests a disc's clearance against them.
`shortcuts` finds how far along a path a line can go, whichever of the three tests that line.
"""

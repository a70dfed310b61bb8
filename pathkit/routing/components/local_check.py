"""A quick, incomplete test that a near goal can be reached.

When it succeeds, a short query need not wait for the components of the whole map to be labelled.
"""

import cython

from pathkit.grid.distance import Metric
from pathkit.grid.lattice import Lattice
from pathkit.grid.table import CellTable

WINDOW = cython.declare(cython.const[cython.int], 32)
MOST_STEPS = cython.declare(cython.const[cython.int], 256)
FURTHEST_GOAL = cython.declare(cython.const[cython.int], 24)


class LocalCheck:
    """A greedy depth-first search, limited to a window of 32x32 cells and to 255 steps.

    Attributes:
        left, top: The window's corner. It is centred between the start and the goal.
        seen: A word for each row of the window, with a bit for each cell visited.
        xs, ys: The stack: the path from the start to the current cell.
    """

    def __init__(self, table: CellTable, metric: Metric) -> None:
        self.table = table
        self.lattice: Lattice = table.lattice
        self.metric = metric
        if not cython.compiled:
            self.seen, self.xs, self.ys = [0] * WINDOW, [0] * MOST_STEPS, [0] * MOST_STEPS

    def finds_path(self, start: cython.int, goal: cython.int, within: cython.int) -> cython.bint:
        """True proves a path to the goal, or to `within` steps of it. False proves nothing."""
        width: cython.int = self.table.width
        x: cython.int = start % width
        y: cython.int = start // width
        self.goal_x, self.goal_y = goal % width, goal // width
        if max(abs(x - self.goal_x), abs(y - self.goal_y)) > FURTHEST_GOAL:
            return False
        self.left = x + self.goal_x - WINDOW >> 1
        self.top = y + self.goal_y - WINDOW >> 1
        for index in range(WINDOW):
            self.seen[index] = 0
        self.xs[0], self.ys[0] = x, y
        depth: cython.int = 0
        for index in range(MOST_STEPS - 1):  # noqa: B007
            node: cython.int = self.ys[depth] * width + self.xs[depth]
            if node == goal:
                return True
            if within and self.metric.steps_between(node, goal, self.table.has_diagonals) <= within:
                return True
            depth += 1 if self._step_forward(depth) else -1
            if depth < 0:
                break
        return False

    def _step_forward(self, depth: cython.int) -> cython.bint:
        """Stacks the unvisited neighbour that is nearest to the goal. False at a dead end."""
        column: cython.int = self.xs[depth]
        row: cython.int = self.ys[depth]
        self.seen[row - self.top] |= cython.cast(cython.uint, 1) << column - self.left
        moves: cython.int = self.table.moves[row * self.table.width + column] & self.table.step_mask
        first: cython.int = self.lattice.shift(column, row) << 3
        best: cython.int = -1
        for direction in range(8):
            x: cython.int = column + self.lattice.dx[first + direction]
            y: cython.int = row + self.lattice.dy[first + direction]
            squares: cython.int = (x - self.goal_x) * (x - self.goal_x)
            squares += (y - self.goal_y) * (y - self.goal_y)
            if (
                (best < 0 or squares < best)
                and moves >> direction & 1
                and max(self.left, 0) <= x < min(self.left + WINDOW, self.table.width)
                and max(self.top, 0) <= y < min(self.top + WINDOW, self.table.height)
                and not self.seen[y - self.top] >> x - self.left & 1
            ):
                best, self.xs[depth + 1], self.ys[depth + 1] = squares, x, y
        return best >= 0

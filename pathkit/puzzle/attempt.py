"""One search of a puzzle, with one algorithm and one heuristic."""

from pathkit.puzzle.plan import Plan
from pathkit.puzzle.position import Position
from pathkit.puzzle.spaces import PuzzleSpace, PuzzleWalk
from pathkit.search.frontier import Heap
from pathkit.search.runner import BestFirstRunner, IdaStarRunner


class AStarAttempt(BestFirstRunner):
    def __init__(self, position: Position, plan: Plan, rule: int) -> None:
        BestFirstRunner.__init__(self)
        self.space = PuzzleSpace(position)
        self.space.tree.begin(Heap(), plan.w, rule)
        self.space.tree.limit_cost(plan.max_cost, plan.trust)
        self.search.begin(self.space)
        self.search.add_start(self.space.start, 0.0)

    def blanks(self) -> list[int]:
        """The blank's cell after each move of the solution."""
        return self.space.blanks_along(self.search.route())


class IdaStarAttempt(IdaStarRunner):
    def __init__(self, position: Position, plan: Plan) -> None:
        IdaStarRunner.__init__(self)
        self.walk = PuzzleWalk(position)
        self.search.begin(self.walk, plan.w, position.estimate())
        self.search.limit_cost(plan.max_cost, plan.trust)

    def blanks(self) -> list[int]:
        return self.walk.blanks_along(self.search.route())

from pathkit.puzzle.position cimport Position
from pathkit.puzzle.spaces cimport PuzzleSpace, PuzzleWalk
from pathkit.search.runner cimport BestFirstRunner, IdaStarRunner

cdef class AStarAttempt(BestFirstRunner):
    cdef PuzzleSpace space

    cpdef list blanks(self)

cdef class IdaStarAttempt(IdaStarRunner):
    cdef PuzzleWalk walk

    cpdef list blanks(self)

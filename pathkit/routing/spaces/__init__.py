"""A grid as a search space, in one form for each algorithm."""

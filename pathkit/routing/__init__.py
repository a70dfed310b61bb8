"""A grid as a search space."""

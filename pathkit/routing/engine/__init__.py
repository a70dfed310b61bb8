"""Runs queries: chooses the algorithm, lends it scratch space, and builds the result."""

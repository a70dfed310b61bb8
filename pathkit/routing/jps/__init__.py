"""Jump point search (JPS), with bitboard scans and a cache of jumps.

`spaces.pruning` defines the terms sweep, ray and jump point. `space` is the search space, `scan`
finds jump points with the help of `bitboards`, `cache` keeps them, and `precompute` fills it.
"""

"""Jump point search (JPS), with bitboard scans and a cache of jumps."""

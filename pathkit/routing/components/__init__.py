"""Connected components, which rule out an unreachable goal without a search."""

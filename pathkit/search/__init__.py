"""The search core: spaces, frontiers, the best-first loop and paths. It knows no domain."""

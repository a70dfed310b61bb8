"""From a finished search to a path: reconstruction, straightening and string pulling."""

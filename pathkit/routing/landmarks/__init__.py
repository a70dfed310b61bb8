"""The ALT heuristic: A*, landmarks and the triangle inequality."""

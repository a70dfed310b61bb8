"""Infers the walls of a whole map: resolves conflicting evidence, and explains what is unclear."""

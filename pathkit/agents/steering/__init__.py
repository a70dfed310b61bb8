"""Moves discs along their routes and round each other."""

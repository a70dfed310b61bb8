"""Classifies each tile and object as a wall, cost, door and so on, by selectors and conventions."""

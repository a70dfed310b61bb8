"""The grid: costs, movement rules, pixel geometry and edits."""

"""Agents that go from cell to cell and never share one."""

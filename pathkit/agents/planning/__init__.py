"""Decides which agents need a route, and finds those within a budget."""

"""The `pathkit` command."""

"""The demo scenes, one to a file. Each uses only the public API."""

"""Bodies that move along paths: `Crowd` and `Agent`. Nothing here imports pygame."""

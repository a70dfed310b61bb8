"""Bodies that move along paths: `Crowd` and `Agent`. Nothing here imports pygame.

Start with `Crowd._update`, which plans and then moves, and `Ticker._tick`, which lists the stages
of moving. `state` describes the data that they all share.
"""

"""Puzzles: positions in which one way to play the turn is clearly best.

`results`, `verifying` and `make` need the compiled search. The rest needs only the engine.
"""

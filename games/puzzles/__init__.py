"""Puzzles on the site. `games.bots.puzzles` finds and verifies them."""

"""Hints and reviews. Only `tasks` calls the analysis; pages show what it has stored."""

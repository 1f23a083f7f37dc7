"""Dailies that can be won: a seed is kept only once a fair bot has escaped from it."""

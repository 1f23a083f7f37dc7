"""Talking at a shared table: lines, pointing, suggestions, and the means to be left alone."""

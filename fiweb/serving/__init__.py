"""Runs the site: its processes, their supervisor and the embedded broker."""

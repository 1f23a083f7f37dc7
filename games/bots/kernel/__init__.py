"""The rules again, on bitboards and compiled by numba. A test holds them to the engine."""

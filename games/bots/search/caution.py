"""The value that the `captain` of release 0.2.0 played for: nearly all the chance of escape."""

from games.bots.kernel.compiling import compiled

HURRY = 0.02  # the share of a game's value that depends on how soon it is won
PATIENCE = 0.93  # what is left of that share after one more turn
SCALE = 1024  # to about the size of a score. A power of two changes no rounding.


@compiled
def worth(chance: float, haste: float, turns: int) -> float:
    for _ in range(turns):
        haste *= PATIENCE
    return (1 - HURRY) * chance + HURRY * haste

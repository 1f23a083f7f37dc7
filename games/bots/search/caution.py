"""The value that release 0.2.0 played for, kept for programs that import it from the planner."""

HURRY = 0.02  # the share of a game's value that depends on how soon it is won
PATIENCE = 0.93  # what is left of that share after one more turn


def worth(chance: float, haste: float, turns: int) -> float:
    return (1 - HURRY) * chance + HURRY * haste * PATIENCE**turns

"""From the search's opinion of a game to what `captain` really makes of it.

`python -m games.bots.training.calibrate` fits the constants. They have no part in its play.
"""

SWING = 1500  # about what an escape pays more than a loss
ODDS_FACTOR, ODDS_POWER = 2.77, 1.0


def calibrated(chance: float) -> float:
    escapes = ODDS_FACTOR * chance**ODDS_POWER
    return float(escapes / (escapes + (1 - chance) ** ODDS_POWER))


def calibrated_points(points: float, chance: float) -> float:
    return points + SWING * (calibrated(chance) - chance)

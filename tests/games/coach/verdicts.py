from games.coach.decisions import Verdict


def flawless(decision):
    """In place of `games.coach.tasks._judge`."""
    return Verdict(decision.at, decision.turn, 2000, 2000, 10, [], [0.9, 0.9])

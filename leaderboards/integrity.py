"""Checks ranked results against their games. No fault tells of a seed."""

from collections import Counter
from collections.abc import Iterator

from fiweb.reading import one_moment
from games.engine.chance import commitment
from games.models import Game
from leaderboards.models import Attempt, Challenge

BATCH = 500
SETUP_COLUMNS = ("rules", "seed", "difficulty", "roles", "layout")


def challenge_ids() -> Iterator[str]:
    ids, after = Challenge.objects.order_by("pk").values_list("pk", flat=True), ""
    while batch := list(ids.filter(pk__gt=after)[:BATCH]):
        yield from batch
        after = batch[-1]


def check_challenge(challenge_id: str) -> list[str]:
    """Its faults. A result that a worker has yet to record is none."""
    faults = []
    with one_moment():
        challenge = Challenge.objects.filter(pk=challenge_id).first()
        if challenge is None:
            return []
        if commitment(challenge.seed) != challenge.commitment:
            faults.append("its seed is not the one that it committed to")
        listed: Counter[tuple[int, bool]] = Counter()
        attempts = challenge.attempts.select_related("game").defer("game__snapshot")
        for attempt in attempts.iterator(BATCH):
            if fault := _attempt_fault(attempt, challenge):
                faults.append(f"game {attempt.game_id} {fault}")
            if attempt.score is not None:
                listed[attempt.score, attempt.is_bot] += 1
        counted: Counter[tuple[int, bool]] = Counter()
        for score, people, bots in challenge.score_counts.values_list("score", "people", "bots"):
            counted[score, False], counted[score, True] = people, bots
    if counted != listed:
        faults.append("the counts behind its ranks are not those of its results")
    return faults


def _attempt_fault(attempt: Attempt, challenge: Challenge) -> str | None:
    game = attempt.game
    if game.origin != Game.Origin.RANKED:
        return "is not a ranked game"
    if any(getattr(game, column) != getattr(challenge, column) for column in SETUP_COLUMNS):
        return "was not played on this island"
    if not attempt.recorded_at:
        if challenge.settled_at:
            return "has no result, though the challenge is settled"
        return None if attempt.score is None else "is listed, but was never recorded"
    if not game.has_ended:
        return "has a result, but has not ended"
    if attempt.score != attempt.score_due:
        return (
            f"is listed with {_worded(attempt.score)}, but has earned {_worded(attempt.score_due)}"
        )
    return None


def _worded(score: int | None) -> str:
    return "no score" if score is None else str(score)

"""What is known of how near a ranked game stays to `captain`."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from games.bots.close_calls import CloseCall, close_calls
from games.house_bots import thinking
from leaderboards.fairplay.models import Measurement
from leaderboards.models import Attempt


class Unmeasured(Exception):
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt


def measure(attempt: Attempt) -> None:
    """Raises thinking.NotReady."""
    try:
        calls = thinking.search.ask(partial(close_calls, attempt.game.setup, attempt.game.log()))
    except thinking.Stuck:
        raise thinking.NotReady from None  # or every game after a slow one would pass unmeasured
    except thinking.Failed:
        calls = []  # it is logged, and one such game must not hold up the rest
    Measurement.objects.get_or_create(
        attempt=attempt, defaults={"close_calls": list(map(asdict, calls))}
    )


def close_calls_of(attempt: Attempt) -> list[CloseCall]:
    measurement = Measurement.objects.filter(attempt=attempt).first()
    if measurement is None:
        raise Unmeasured(attempt)
    return list(map(CloseCall.from_dict, measurement.close_calls))


def figures(run: Sequence[Attempt]) -> dict[str, Any]:
    """A flag's evidence: every hard turn of these games, and how long the player took over it."""
    turns = []
    for attempt in run:
        game = attempt.game
        times = [game.created_at, *game.moves.values_list("played_at", flat=True)]
        for call in close_calls_of(attempt):
            # From the last card to the next, since the moves between them can be taken back.
            seconds = round((times[call.until + 1] - times[call.at]).total_seconds())
            turns.append({"game": game.pk, "call": asdict(call), "seconds": seconds})
    return {"bot": "captain", "games": len(run), "turns": turns}

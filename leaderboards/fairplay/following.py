"""What is known of how near a ranked game stays to `captain`."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from operator import attrgetter
from typing import Any

from games.bots.close_calls import CloseCall, close_call, questions
from games.house_bots import thinking
from leaderboards.fairplay import signs
from leaderboards.fairplay.models import Measurement
from leaderboards.models import Attempt


class Unmeasured(Exception):
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt


def measure(attempt: Attempt) -> None:
    """Put the game's next turn to one captain, so that no step is long.

    Raises thinking.NotReady.
    """
    measurement, _ = Measurement.objects.get_or_create(attempt=attempt)
    calls = [CloseCall(**call) for call in measurement.close_calls]
    to_ask = questions(attempt.game.setup, attempt.game.log())
    pending = Measurement.objects.filter(attempt=attempt, asked=measurement.asked)
    for number, (turn, captain) in enumerate(to_ask, start=1):
        if number <= measurement.asked or signs.is_cleared(calls, captain):
            continue
        try:
            call = thinking.search.ask(partial(close_call, turn, captain))
        except thinking.Stuck:
            raise thinking.NotReady from None  # or every turn after a slow one would pass unseen
        except thinking.Failed:
            call = None  # it is logged, and one such turn must not hold up the rest
        pending.update(asked=number, close_calls=[asdict(each) for each in (*calls, call) if each])
        return
    pending.update(is_done=True)


def close_calls_of(attempt: Attempt) -> list[CloseCall]:
    measurement = Measurement.objects.filter(attempt=attempt, is_done=True).first()
    if measurement is None:
        raise Unmeasured(attempt)
    return [CloseCall(**call) for call in measurement.close_calls]


def figures(run: Sequence[Attempt], captain: str) -> dict[str, Any]:
    """A flag's evidence: every hard turn of these games, and how long the player took over it."""
    turns = []
    for attempt in run:
        game = attempt.game
        times = [game.created_at, *game.moves.values_list("played_at", flat=True)]
        for call in sorted(close_calls_of(attempt), key=attrgetter("at")):
            if call.captain == captain:
                # From the last card to the next, since the moves between them can be taken back.
                seconds = round((times[call.until + 1] - times[call.at]).total_seconds())
                turns.append({"game": game.pk, "call": asdict(call), "seconds": seconds})
    return {"bot": "captain", "release": captain, "games": len(run), "turns": turns}

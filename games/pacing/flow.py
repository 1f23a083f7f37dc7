"""After each change to a shared table: the clock, the pauses, and who has to be woken."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from fiweb.celery import app, enqueue
from fiweb.db.rows import update_row
from fiweb.live import publish
from games.engine import Position, Verb
from games.engine.legal import can_escape
from games.engine.steps import Step
from games.models import Game
from games.pacing import clock, flood_pauses, telling

# Asked for by name, since that task in games/multiplayer/tasks.py makes moves, which lead here.
PLAY_BOTS = "games.together.tasks.play_bots"


class Delays(NamedTuple):
    """How long a bot waits before it moves, so that people can follow."""

    a_move: timedelta
    a_card: timedelta  # more, for each card that has just been drawn


BOT_DELAYS: dict[str, Delays] = {
    Game.BotPace.SLOW: Delays(timedelta(seconds=2), timedelta(seconds=1)),
    Game.BotPace.NORMAL: Delays(timedelta(seconds=0.9), timedelta(seconds=0.7)),
    Game.BotPace.QUICK: Delays(timedelta(seconds=0.3), timedelta(seconds=0.15)),
}
# The least wait between a bot's own moves on a busy site. Every page at its table fetches each
# of them, and people's moves queue behind those requests.
BUSY_DELAY = timedelta(seconds=0.75)

_least_delay = ContextVar("least_delay", default=timedelta())


@contextmanager
def on_a_busy_site() -> Iterator[None]:
    """Around a bot's move, to put off its next."""
    before = _least_delay.set(BUSY_DELAY)
    try:
        yield
    finally:
        _least_delay.reset(before)


def keep_going(game: Game, steps: Sequence[Step], before: Position | None) -> None:
    """Runs inside the transaction that changed the game, which holds its lock."""
    if not game.is_shared:
        return
    if game.has_ended and game.seats.filter(in_lobby=True).update(in_lobby=False):
        publish("lobby", "lobby")
    if before and (before.turn, before.awaited) != (game.position.turn, game.position.awaited):
        restart_clock(game)
    if game.is_playing:
        flood_pauses.start_pauses(game)
    game.undo_asked_by, game.undo_refused = "", False
    telling.after_change(game, game.player_ids[steps[0].move.role] if steps else None)
    update_row(game, ["waiting_since", "undo_asked_by", "undo_refused", *telling.COLUMNS])
    wake_bots(game, cards_shown=sum(step.move.verb is Verb.DRAW for step in steps))


def restart_clock(game: Game) -> None:
    game.waiting_since = timezone.now()


def wake_bots(game: Game, cards_shown: int = 0) -> None:
    wanted = game.is_playing and (
        any(seat.is_bot for seat in [*clock.awaited_seats(game), *flood_pauses.pausing(game)])
        or (can_escape(game.position) and any(seat.is_bot for seat in game.seating.values()))
    )
    if not wanted and not game.bots_due_at:
        return
    # A bot takes its time only for someone who is looking.
    watched = any(seat.is_person and clock.is_present(seat) for seat in game.seating.values())
    a_move, a_card = BOT_DELAYS[game.bot_pace]
    a_move = max(a_move, _least_delay.get())
    delay = a_move + cards_shown * a_card if watched else timedelta()
    if any(seat.is_bot for seat in flood_pauses.pausing(game)):
        delay = min(delay, a_move)
    game.bots_due_at = timezone.now() + delay if wanted else None
    game.save(update_fields=["bots_due_at"])
    if wanted:
        enqueue(app.tasks[PLAY_BOTS], game.pk, game.version, delay=delay)

"""Who is there, whom a table is waiting for, and when it need wait no longer."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from fiweb.live import publish
from games.models import Game, Seat
from games.pacing.flood_pauses import PAUSES, pausing

HEARTBEAT = timedelta(seconds=10)  # js/live.js asks this often
PRESENT_FOR = 2.5 * HEARTBEAT
# How long a table without a clock waits for one player, and for one who isn't there.
PATIENCE = {Game.Pace.LIVE: timedelta(minutes=10), Game.Pace.DAYS: timedelta(days=3)}
PATIENCE_WITH_THE_ABSENT = timedelta(minutes=1)
# How long a table may stand still before it ends.
ABANDONED_AFTER = {Game.Pace.LIVE: timedelta(days=1), Game.Pace.DAYS: timedelta(days=14)}


def is_present(seat: Seat) -> bool:
    return seat.seen_at is not None and timezone.now() - seat.seen_at < PRESENT_FOR


def mark_present(game: Game, user: User) -> None:
    now = timezone.now()
    seats = [game.seating[role] for role in game.roles_of(user)]
    if all(seat.seen_at and now - seat.seen_at < HEARTBEAT / 2 for seat in seats):
        return
    arrives = not all(map(is_present, seats))
    with transaction.atomic(savepoint=False):  # or SQLite would hold its lock through the flush
        game.seats.filter(user=user).update(seen_at=now)
    for seat in seats:
        seat.seen_at = now
    if arrives:
        publish(f"game:{game.pk}", "table")


def awaited_seats(game: Game) -> list[Seat]:
    return [game.seating[role] for role in game.position.awaited] if game.is_playing else []


def pausing_people(game: Game) -> list[Seat]:
    """While there are any, the table waits for them, and not for whoever is to draw."""
    return [seat for seat in pausing(game) if seat.is_person] if game.is_playing else []


def time_is_up_at(game: Game, seat: Seat) -> datetime | None:
    """From when the others may give this seat away. None unless the table is waiting for it."""
    if seat not in awaited_seats(game) or not seat.is_person or game.paused_at:
        return None
    assert game.waiting_since
    since = game.waiting_since
    if game.turn_seconds:
        due = since + timedelta(seconds=game.turn_seconds)
    elif game.pace == Game.Pace.LIVE and not is_present(seat):
        due = max(since, seat.seen_at or since) + PATIENCE_WITH_THE_ABSENT
    else:
        due = since + PATIENCE[Game.Pace(game.pace)]
    # A teammate's pause is not this player's delay, so they get as long again after it.
    turn, pause = game.position.turn, PAUSES[Game.Pace(game.pace)]
    paused = (other.pause_until for other in game.seating.values() if other.paused_turn == turn)
    return max([due, *(until + pause for until in paused if until)])


def is_running(game: Game) -> bool:
    """Whether a turn clock still has time on it."""
    if not (game.is_playing and game.turn_seconds and game.waiting_since):
        return False
    return timezone.now() < game.waiting_since + timedelta(seconds=game.turn_seconds)


def can_be_given_away(game: Game, seat: Seat) -> bool:
    due = time_is_up_at(game, seat)
    return seat.user is None or (due is not None and due <= timezone.now())

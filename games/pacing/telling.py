"""Telling players that their table waits for them, has started or has ended.

Whatever writes `Game.told` holds the game's lock, which is why each wait is told only once.
"""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from accounts.models import User
from accounts.notifications.models import Notification
from accounts.notifications.notice import Notice
from accounts.notifications.services import clear, forget, tell
from fiweb.db.ids import new_id
from fiweb.db.rows import update_row
from games import notices
from games.engine import Phase
from games.models import Game, Seat
from games.pacing import clock

COLUMNS = ["told", "tell_at"]
# A live table that stands still for this long, or half its turn clock, calls someone who is there.
DAYDREAM = timedelta(minutes=2)
INTERRUPTIONS = {Phase.DISCARD: notices.DISCARD, Phase.SWIM: notices.SWIM}


class Wait(NamedTuple):
    """Why the table waits for one person. While the `reason` stays, it is the same wait."""

    reason: str
    notice: Notice
    role: str
    seat: Seat  # one of their own
    ends_at: datetime | None = None


def after_change(game: Game, mover_id: int | None) -> None:
    """The caller stores `COLUMNS`."""
    if game.has_ended:
        _ended(game, mover_id)
        return
    _tell_waits(game, timezone.now(), mover_id=mover_id)


def review(game: Game, *, away_id: int | None = None) -> None:
    """Without a new version: a pause has begun or ended, time has passed, or a tab is hidden."""
    if game.has_ended:
        if away_id:
            _tell_result(game, [away_id])
        return
    moved_at = game.moves.values_list("played_at", flat=True).last()
    still_since = max(at for at in (moved_at, game.waiting_since) if at)
    _tell_waits(game, still_since, away_id=away_id)
    update_row(game, COLUMNS)


def started(game: Game, starter: User) -> None:
    """Whoever has been told of their turn needs no second word."""
    others = [pk for pk in _people(game) if pk != starter.pk and str(pk) not in game.told]
    about, url = notices.about(game), game.get_absolute_url()
    tell(others, notices.STARTED, about=about, url=url, values=notices.naming(game))


def first_move(game: Game, user: User) -> None:
    clear(notices.about(game), [notices.STARTED], [user.pk])


def seen(game: Game, user: User) -> None:
    """They have the table before them. A turn stays unread until they move."""
    news = [notices.STARTED, *notices.SEAT_LOST, *notices.RESULTS]
    clear(notices.about(game), news, [user.pk])


def _tell_waits(
    game: Game, still_since: datetime, *, mover_id: int | None = None, away_id: int | None = None
) -> None:
    waits, is_live = _waits(game), game.pace == Game.Pace.LIVE
    told = {int(pk): reason for pk, reason in game.told.items()}
    over = {pk for pk, reason in told.items() if pk not in waits or waits[pk].reason != reason}
    if answered := over | (told.keys() & {mover_id}):
        clear(notices.about(game), notices.WAITS, answered)
    # At a live table, someone who has come back and moved may wander off again.
    told = {pk: told[pk] for pk in told.keys() - (answered if is_live else over)}
    moments = [wait.ends_at for wait in waits.values() if wait.ends_at]
    for pk, wait in waits.items():
        if pk in told:
            continue
        if is_live and pk != away_id and (later := _attentive_until(game, wait, still_since)):
            moments.append(later)
        else:
            _tell_wait(game, pk, wait)
            told[pk] = wait.reason
    game.told = {str(pk): reason for pk, reason in told.items()}
    game.tell_at = min(moments, default=None)


def _waits(game: Game) -> dict[int, Wait]:
    """By user id, so someone with several seats is waited for once."""
    waits: dict[int, Wait] = {}
    if pausing := clock.pausing_people(game):
        for seat in pausing:
            assert seat.user_id
            waits[seat.user_id] = Wait("pause", notices.PAUSE, seat.role, seat, seat.pause_until)
        return waits
    awaited = clock.awaited_seats(game)
    for seat in awaited:
        if seat.user_id and seat.is_person:
            notice = INTERRUPTIONS.get(game.position.phase, notices.TURN)
            waits.setdefault(seat.user_id, Wait("move", notice, seat.role, seat))
    if empty := next((seat for seat in awaited if seat.user_id is None), None):
        for pk, seat in _people(game).items():
            waits.setdefault(pk, Wait("vacancy", notices.VACANCY, empty.role, seat))
    return waits


def _attentive_until(game: Game, wait: Wait, still_since: datetime) -> datetime | None:
    """Until when a live table counts on this player to see for themselves. None if that is past."""
    if wait.seat.seen_at is None:
        return None
    patience = DAYDREAM
    if game.turn_seconds:
        patience = min(patience, timedelta(seconds=game.turn_seconds / 2))
    until = min(wait.seat.seen_at + clock.PRESENT_FOR, still_since + patience)
    return until if until > timezone.now() else None


def _tell_wait(game: Game, user_id: int, wait: Wait) -> None:
    about = notices.about(game)
    if game.pace == Game.Pace.LIVE:  # its turns are many, so the inbox keeps only the last
        forget(Notification.objects.filter(about=about, user=user_id, kind=wait.notice.kind))
    tell(
        [user_id],
        wait.notice,
        about=about,
        url=game.get_absolute_url(),
        occasion=new_id(),  # not the version, which a pause leaves as it is
        values={"role": wait.role, **notices.naming(game)},
        expires_at=wait.ends_at,
    )


def _ended(game: Game, mover_id: int | None) -> None:
    clear(notices.about(game), [*notices.WAITS, *notices.INVITATIONS, notices.STARTED])
    game.told, game.tell_at = {}, None
    if game.status == Game.Status.RESIGNED and not game.resigned_by:
        return  # the last person has left
    ender_id = game.player_ids[game.resigned_by] if game.resigned_by else mover_id
    away = [
        pk
        for pk, seat in _people(game).items()
        if pk != ender_id and not (game.pace == Game.Pace.LIVE and clock.is_present(seat))
    ]
    _tell_result(game, away)


def _tell_result(game: Game, user_ids: list[int]) -> None:
    values: dict[str, Any] = {**notices.naming(game)}
    if game.is_sealed:
        notice = notices.ENDED
    elif game.outcome:
        notice, values["score"] = notices.ESCAPED if game.escaped else notices.LOST, game.score
    else:
        notice = notices.RESIGNED if game.status == Game.Status.RESIGNED else notices.EXPIRED
    tell(user_ids, notice, about=notices.about(game), url=game.get_absolute_url(), values=values)


def _people(game: Game) -> dict[int, Seat]:
    return {seat.user_id: seat for seat in game.seating.values() if seat.user_id and seat.is_person}

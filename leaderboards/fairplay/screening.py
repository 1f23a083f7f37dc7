"""Looks through a closed challenge's best games, a short step at a time."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial

from django.db import transaction
from django.db.models import Max, QuerySet

from games import bots
from games.house_bots import thinking
from games.models import Move
from leaderboards.events.models import Event
from leaderboards.fairplay import following, signs
from leaderboards.fairplay.models import Flag, Screening
from leaderboards.models import Attempt, Challenge, Club

# How many of the best games each sign is looked for in, however large the field.
MOST_COMPARED, MOST_EXAMINED, MOST_MEASURED, MOST_PUT_TO_BOT = 1000, 200, 100, 50
ADVISER = "mate"  # plain Python and quick, and the bot that the sign was measured against


def step(challenge_id: str) -> bool:
    """Do the next piece of work, and say whether there is more. Safe to run twice.

    Raises thinking.NotReady if that piece has to wait for the search.
    """
    pending = Screening.objects.filter(
        challenge__in=Challenge.objects.closed().filter(pk=challenge_id), is_done=False
    )
    screening = pending.first()
    if screening is None:
        return False
    ids, at = screening.attempt_ids, screening.examined
    if ids is None:
        field = Attempt.objects.ranked().filter(challenge=challenge_id).order_by("-score", "id")
        best = list(field.values_list("pk", flat=True)[:MOST_COMPARED])
        _compare(Attempt.objects.filter(pk__in=best))
        pending.update(attempt_ids=best[:MOST_EXAMINED])
    elif at < len(ids):
        if attempt := Attempt.objects.filter(pk=ids[at]).first():
            _look_for_foresight(attempt)
            if at < MOST_PUT_TO_BOT:
                _ask_bot(attempt)
        pending.filter(examined=at).update(examined=at + 1)
    elif at < len(ids) + min(len(ids), MOST_MEASURED) and _has_search():
        attempt = Attempt.objects.filter(pk=ids[at - len(ids)]).first()
        if attempt is None or _look_for_captain(attempt):
            pending.filter(examined=at).update(examined=at + 1)
    else:
        pending.update(is_done=True)
        return False
    return True


def _compare(attempts: QuerySet[Attempt]) -> None:
    logs: dict[int, list[str]] = defaultdict(list)
    moves = Move.objects.filter(game__attempt__in=attempts).order_by("game", "number")
    for attempt_id, text in moves.values_list("game__attempt", "text").iterator():
        logs[attempt_id].append(text)
    as_they_ended = attempts.order_by("game__ended_at", "pk").values_list("pk", flat=True)
    for later, earlier, match in signs.lookalikes({pk: logs[pk] for pk in as_they_ended}):
        _raise(later, Flag.Kind.LIKENESS, asdict(match), [earlier])


def _earlier(attempt: Attempt, kind: Flag.Kind) -> QuerySet[Attempt]:
    """The player's games that may add to the evidence against this one, the latest first."""
    # Games that closed no later than this one are open too, so the evidence unseals nothing.
    theirs = Attempt.objects.filter(
        user=attempt.user_id,
        challenge__clock=Challenge.Clock.RUNNING,
        challenge__closes_at__lte=attempt.challenge.closes_at,
    ).exclude(pk=attempt.pk)
    theirs = theirs.exclude(challenge__kind=Challenge.Kind.DUEL)
    # A club may be private, or turn so, and its games are evidence only for its own organisers.
    other_clubs = Club.objects.exclude(events__rounds__boards__challenge=attempt.challenge_id)
    theirs = theirs.exclude(challenge__board__round__event__club__in=other_clubs)
    # Whoever learns the address of an event by invitation can watch it.
    unlisted = Event.objects.filter(invitation_only=True)
    others = unlisted.exclude(rounds__boards__challenge=attempt.challenge_id)
    theirs = theirs.exclude(challenge__board__round__event__in=others)
    flagged = theirs.filter(flags__kind=kind)
    if judged_until := flagged.aggregate(at=Max("challenge__closes_at"))["at"]:
        theirs = theirs.filter(challenge__closes_at__gt=judged_until)
    return theirs.select_related("game").order_by("-challenge__closes_at", "-pk")


def _look_for_foresight(attempt: Attempt) -> None:
    run = [attempt, *_earlier(attempt, Flag.Kind.FORESIGHT)[: signs.FORESIGHT_GAMES - 1]]
    if found := signs.suspect_run(signs.foresight(a.game.setup, a.game.log()) for a in run):
        games, total = found
        figures = asdict(total) | {"games": games}
        _raise(attempt.pk, Flag.Kind.FORESIGHT, figures, [a.pk for a in run[1:games]])


def _has_search() -> bool:
    return thinking.search.is_loading or thinking.search.is_ready


def _look_for_captain(attempt: Attempt) -> bool:
    """Measures at most one turn, and says whether that has settled it."""
    # A team's moves aren't all the player's, and some may be captain's own.
    earlier = _earlier(attempt, Flag.Kind.AGREEMENT).filter(
        team="", is_bot=False, game__fixed_moves__gt=0
    )
    run = [attempt, *earlier[: signs.NEARNESS_GAMES - 1]]
    try:
        found = signs.near_run(map(following.close_calls_of, run))
    except following.Unmeasured as missing:
        following.measure(missing.attempt)
        return False
    if found:
        games, captain = found
        figures = following.figures(run[:games], captain)
        _raise(attempt.pk, Flag.Kind.AGREEMENT, figures, [a.pk for a in run[1:games]])
    return True


def _ask_bot(attempt: Attempt) -> None:
    setup, moves = attempt.game.setup, attempt.game.log()
    if match := signs.agreement(setup, moves, partial(bots.choose, ADVISER)):
        _raise(attempt.pk, Flag.Kind.AGREEMENT, asdict(match) | {"bot": ADVISER})


@transaction.atomic
def _raise(attempt_id: int, kind: Flag.Kind, figures: dict, others: Iterable[int] = ()) -> None:
    flag, is_new = Flag.objects.get_or_create(
        attempt_id=attempt_id, kind=kind, defaults={"figures": figures}
    )
    if is_new:
        flag.others.set(others)

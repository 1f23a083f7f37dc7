"""Rating contests in their order, and again from wherever a result has changed."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime, timedelta

from django.db import connection, models, transaction
from django.db.models import Count, OuterRef, Q, Subquery

from accounts.models import User
from leaderboards.ratings import contests, method
from leaderboards.ratings.method import Skill
from leaderboards.ratings.models import Contest, Ladder, Rating, RatingChange
from leaderboards.scoring import shared_ranks

Change = tuple[int, int, float, float, int]
CHANGE_COLUMNS = ("user_id", "place", "mean", "deviation", "gain")

BATCH = 5000


def rate_next() -> Contest | None:
    """Rate the earliest contest that is owed, if there is one. Safe to run twice, or at once."""
    contest = Contest.objects.owed().first()
    if contest is None:
        return None
    # Worked out before the lock, so that play waits only for the writes.
    changes = _changes_in(contest)
    digest = hashlib.sha256(repr(changes).encode()).hexdigest()
    with transaction.atomic():
        ladder, _ = Ladder.objects.select_for_update().get_or_create(pk=1)
        # Whatever has changed meanwhile has raised `wanted`, and the next run takes it up.
        unchanged = Contest.objects.owed().filter(key=contest.key, wanted=contest.wanted)
        claimed = unchanged.update(rated=contest.wanted, size=len(changes), digest=digest)
        if claimed and digest != contest.digest:
            _store(contest, changes)
            _count(ladder)
            Contest.objects.filter(key__gt=contest.key).want()
    return contest


def rate_owed() -> Iterator[Contest]:
    return iter(rate_next, None)


@transaction.atomic
def want_everything() -> None:
    """Have every rating derived afresh. The old ones stand until each is replaced."""
    ladder, _ = Ladder.objects.select_for_update().get_or_create(pk=1)
    contests.want_missing()
    Contest.objects.update(digest="")
    Contest.objects.want()
    Rating.objects.filter(user__rating_changes=None).delete()
    _count(ladder)


def _changes_in(contest: Contest) -> list[Change]:
    scores = contests.scores_of(contest)
    before = dict.fromkeys(scores, method.NEWCOMER)
    for user, skill, since in _last_skills(scores, Q(contest__lt=contest.key)):
        before[user] = method.drifted(skill, (contest.ended_at - since) / timedelta(1))
    after = method.rate(scores, before)
    best_first = sorted(after, key=lambda user: -scores[user])
    places = shared_ranks(scores[user] for user in best_first)
    return sorted(
        (user, place, *after[user], after[user].value - before[user].value)
        for user, place in zip(best_first, places, strict=True)
    )


def _last_skills(users: Collection[int], among: Q) -> Iterator[tuple[int, Skill, datetime]]:
    """Each user's skill after the last of these changes, and when that was."""
    ends = dict(Contest.objects.values_list("key", "ended_at"))
    last = RatingChange.objects.filter(among, user=OuterRef("pk")).order_by("-contest_id")
    for batch in _batches(users):
        ids = User.objects.filter(pk__in=batch).values(change=Subquery(last.values("pk")[:1]))
        found = RatingChange.objects.filter(pk__in=ids)
        for user, mean, deviation, key in found.values_list("user", "mean", "deviation", "contest"):
            if key in ends:  # or it was rated just now, and this contest is wanted again
                yield user, Skill(mean, deviation), ends[key]


def _store(contest: Contest, changes: Sequence[Change]) -> None:
    skills = {user: Skill(mean, deviation) for user, _, mean, deviation, _ in changes}
    dropped = set(contest.changes.values_list("user", flat=True)) - skills.keys()
    contest.changes.all().delete()
    _insert(RatingChange, ("contest_id", *CHANGE_COLUMNS), ((contest.key, *c) for c in changes))
    affected = dropped | skills.keys()
    # Someone who has played since keeps that rating until its own contest is rated again.
    has_later = RatingChange.objects.filter(contest__gt=contest.key).exists()
    skills |= {user: s for user, s, _ in _last_skills(affected if has_later else dropped, Q())}
    for batch in _batches(affected):
        Rating.objects.filter(user__in=batch).delete()
    _insert(
        Rating,
        ("user_id", "value", "margin", "is_provisional"),
        ((user, s.value, s.margin, s.is_provisional) for user, s in skills.items()),
    )


def _count(ladder: Ladder) -> None:
    counts = Rating.objects.values_list("value").annotate(
        established=Count("pk", filter=Q(is_provisional=False)),
        provisional=Count("pk", filter=Q(is_provisional=True)),
    )
    ladder.counts = list(counts.order_by("-value"))
    ladder.save()


def _insert(model: type[models.Model], columns: Sequence[str], rows: Iterable[tuple]) -> None:
    """As `bulk_create`, with no model instances: on SQLite, every move waits for this write."""
    names, slots = ", ".join(map(connection.ops.quote_name, columns)), ["%s"] * len(columns)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({', '.join(slots)})", list(rows)
        )


def _batches(users: Collection[int]) -> Iterator[list[int]]:
    ordered = sorted(users)
    return (ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH))

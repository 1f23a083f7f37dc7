"""Rating contests in their order, and again from wherever a result has changed."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, OuterRef, Q, Subquery

from accounts.models import User
from fiweb.db import bulk
from games import rating_method
from games.rating_method import Skill
from leaderboards.ranking.scoring import shared_ranks
from leaderboards.ratings import contests
from leaderboards.ratings.models import Contest, ContestQuerySet, Ladder, Rating, RatingChange

Change = tuple[int, int, float, float, int]
CHANGE_COLUMNS = ("user_id", "place", "mean", "deviation", "gain")
RATING_COLUMNS = ("user_id", "value", "margin", "is_provisional")


def rate_next() -> Contest | None:
    """Rate the earliest pending contest, if there is one. Safe to run twice, or at once."""
    contest = Contest.objects.pending().first()
    if contest is None:
        return None
    # Worked out before any lock, so that play waits only for a batch of writes.
    changes = _changes_in(contest)
    digest = hashlib.sha256(repr(changes).encode()).hexdigest()
    is_news = digest != contest.digest
    if is_news:
        _store(contest, changes)
    with transaction.atomic():
        ladder = _lock_ladder()
        done = _unchanged(contest).update(rated=contest.wanted, size=len(changes), digest=digest)
        if done and is_news:
            _count(ladder)  # afresh, since a deleted account takes its rating along
            Contest.objects.filter(key__gt=contest.key).want()
    return contest


def rate_pending() -> Iterator[Contest]:
    return iter(rate_next, None)


@transaction.atomic
def want_everything() -> None:
    """Have every rating derived afresh. The old ones stand until each is replaced."""
    ladder = _lock_ladder()
    contests.want_missing()
    Contest.objects.update(digest="")
    Contest.objects.want()
    Rating.objects.filter(user__rating_changes=None).delete()
    _count(ladder)


def _lock_ladder() -> Ladder:
    return Ladder.objects.select_for_update().get_or_create(pk=1)[0]


def _unchanged(contest: Contest) -> ContestQuerySet:
    """Whatever has changed meanwhile has raised `wanted`, and the next run takes it up."""
    return Contest.objects.pending().filter(key=contest.key, wanted=contest.wanted)


def _changes_in(contest: Contest) -> list[Change]:
    scores = contests.scores_of(contest)
    before = dict.fromkeys(scores, rating_method.NEWCOMER)
    for user, skill, since in _last_skills(scores, Q(contest__lt=contest.key)):
        before[user] = rating_method.drifted(skill, (contest.ended_at - since) / timedelta(1))
    after = rating_method.rate(scores, before)
    best_first = sorted(after, key=lambda user: -scores[user])
    places = shared_ranks(scores[user] for user in best_first)
    return sorted(
        (user, place, *after[user], after[user].value - before[user].value)
        for user, place in zip(best_first, places, strict=True)
    )


def _last_skills(users: Iterable[int], among: Q) -> Iterator[tuple[int, Skill, datetime]]:
    """Each user's skill after the last of these changes, and when that was."""
    ends = dict(Contest.objects.values_list("key", "ended_at"))
    last = RatingChange.objects.filter(among, user=OuterRef("pk")).order_by("-contest_id")
    for batch in bulk.batches(sorted(users)):
        ids = User.objects.filter(pk__in=batch).values(change=Subquery(last.values("pk")[:1]))
        found = RatingChange.objects.filter(pk__in=ids)
        for user, mean, deviation, key in found.values_list("user", "mean", "deviation", "contest"):
            if key in ends:  # or it was rated just now, and this contest is wanted again
                yield user, Skill(mean, deviation), ends[key]


def _store(contest: Contest, changes: Sequence[Change]) -> None:
    by_user = {change[0]: change for change in changes}
    old_ids = dict(contest.changes.values_list("user", "pk"))
    for batch in bulk.batches(sorted(by_user.keys() | old_ids.keys())):
        with transaction.atomic():
            ladder = _lock_ladder()
            progress = _unchanged(contest).select_for_update().first()
            if progress is None:
                return
            users = [user for user in batch if user > progress.written_to]
            if not users:
                continue
            # With no digest, a contest that changes while half written is written again in full.
            _unchanged(contest).update(digest="", written_to=users[-1])
            theirs = [by_user[user] for user in users if user in by_user]
            RatingChange.objects.filter(pk__in=[old_ids[u] for u in users if u in old_ids]).delete()
            rows = ((contest.key, *change) for change in theirs)
            bulk.insert(RatingChange, ("contest_id", *CHANGE_COLUMNS), rows)
            _show(ladder, users, _latest_skills(contest, users, theirs))


def _latest_skills(
    contest: Contest, users: Sequence[int], changes: Sequence[Change]
) -> dict[int, Skill]:
    skills = {user: Skill(mean, deviation) for user, _, mean, deviation, _ in changes}
    # Someone who has played since keeps that rating until its own contest is rated again.
    has_later = RatingChange.objects.filter(contest__gt=contest.key).exists()
    others = users if has_later else set(users) - skills.keys()
    return skills | {user: skill for user, skill, _ in _last_skills(others, Q())}


def _show(ladder: Ladder, users: Sequence[int], skills: Mapping[int, Skill]) -> None:
    """Replace these users' ratings. The ladder's counts move with them, so its ranks stay true."""
    rows = [(user, s.value, s.margin, s.is_provisional) for user, s in skills.items()]
    sizes = Counter((value, is_provisional) for _, value, _, is_provisional in rows)
    for value, established, provisional in ladder.counts:
        sizes[value, False] += established
        sizes[value, True] += provisional
    old = Rating.objects.filter(user__in=users)
    sizes -= Counter(old.values_list("value", "is_provisional"))
    old.delete()
    bulk.insert(Rating, RATING_COLUMNS, rows)
    _save_counts(ladder, sizes)


def _count(ladder: Ladder) -> None:
    found = Rating.objects.values_list("value", "is_provisional").annotate(size=Count("*"))
    _save_counts(ladder, Counter({(value, flag): size for value, flag, size in found}))


def _save_counts(ladder: Ladder, sizes: Counter[tuple[int, bool]]) -> None:
    """`sizes` is by value, and by whether the rating is provisional."""
    values = sorted({value for value, _ in sizes}, reverse=True)
    ladder.counts = [[value, sizes[value, False], sizes[value, True]] for value in values]
    ladder.save()

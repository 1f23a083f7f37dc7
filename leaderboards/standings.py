"""The tables of weeks, months and all time, built from the dailies that have been settled."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import connection, transaction
from django.db.models import F, QuerySet, Sum

from leaderboards.models import Challenge, PeriodTable, Standing
from leaderboards.periods import ALL_TIME, Period
from leaderboards.scoring import Field, best_total, shared_ranks

Total = tuple[int, int, int]  # the user's id, tenths of a point, days played

# Plain SQL, because building a model for each row would hold SQLite's write lock far longer.
INSERT_STANDING = (
    'INSERT INTO leaderboards_standing (table_id, "position", "rank", user_id, tenths, days)'
    " VALUES (%s, %s, %s, %s, %s, %s)"
)


def field_of(challenge: Challenge) -> Field:
    return Field(challenge.score_counts.values_list("score", "people", "bots"))


def mark_stale(challenge: Challenge) -> None:
    if challenge.day and challenge.settled_at:
        _want(Period.around("week", challenge.day))
        _want(Period.around("month", challenge.day))


def stale_tables() -> QuerySet[PeriodTable]:
    return PeriodTable.objects.filter(built__lt=F("wanted"))


def build_stale() -> None:
    for table in list(stale_tables().exclude(key=ALL_TIME.key)):
        _build(table)
    # Last, because it adds up the weeks.
    for table in list(stale_tables().filter(key=ALL_TIME.key)):
        _build(table)


def _want(period: Period) -> None:
    PeriodTable.objects.get_or_create(key=period.key)
    PeriodTable.objects.filter(key=period.key).update(wanted=F("wanted") + 1)


def _build(table: PeriodTable) -> None:
    period = Period.from_key(table.key)
    totals = sorted(
        _sum_of_weeks() if period == ALL_TIME else _best_days(period),
        key=lambda total: (-total[1], total[0]),
    )
    ranks = shared_ranks(tenths for _, tenths, _ in totals)
    rows = [
        (table.key, position, rank, *total)
        for position, (rank, total) in enumerate(zip(ranks, totals, strict=True))
    ]
    with transaction.atomic():
        # The sums were made outside the lock. A run that saw newer results may have finished first.
        unbuilt = PeriodTable.objects.filter(key=table.key, built__lt=table.wanted)
        if not unbuilt.update(built=table.wanted, size=len(totals)):
            return
        table.standings.all().delete()
        with connection.cursor() as cursor:
            cursor.executemany(INSERT_STANDING, rows)
        if period.span == "week":
            _want(ALL_TIME)


def _best_days(period: Period) -> Iterable[Total]:
    shares: dict[int, list[int]] = defaultdict(list)
    days = (period.first, period.last)
    for daily in Challenge.objects.filter(day__range=days, settled_at__isnull=False):
        scores = list(daily.attempts.ranked().values_list("user", "score"))
        field = field_of(daily)
        worth = {count.score: field.tenths(count.score) for count in field.counts if count.people}
        for user, score in scores:
            # A score amended between the two reads has marked this table stale again.
            shares[user].append(worth.get(score or 0, 0))
    best = period.days_that_count
    return ((user, best_total(tenths, best), len(tenths)) for user, tenths in shares.items())


def _sum_of_weeks() -> Iterable[Total]:
    weeks = Standing.objects.filter(table__key__contains="W")
    return weeks.values_list("user").annotate(Sum("tenths"), Sum("days"))

"""A site just after a daily's close, with ten dailies that everyone has entered.

Eight are settled and rated. Yesterday's has closed, with a tenth of its games unfinished. Today's
is open, and a tenth as many people again are playing it. On an extra challenge, all play in pairs.
Games have no moves. Only yesterday's, today's and the viewer's have a snapshot and every seat.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from django.db import connection, models, transaction

from accounts.models import User
from accounts.players import house_bot
from fiweb.db import bulk
from games import engine
from games.engine import position as points
from games.engine.serial import state_to_json
from games.models import Game, Seat
from games.rating_method import Skill
from leaderboards import rota, services
from leaderboards.challenges import results
from leaderboards.clubs import leagues
from leaderboards.fairplay.models import Screening
from leaderboards.models import Attempt, Challenge, Follow
from leaderboards.ranking import standings
from leaderboards.ratings import contests, ledger
from leaderboards.ratings.models import Contest, Rating, RatingChange

# A Sunday, so that the week is nearly full. In the past, so that no queued file looks abandoned.
NOW = datetime(2021, 3, 14, 0, 31, tzinfo=UTC)
SETTLED_DAYS = 8
SETTLED_DAY = NOW.date() - timedelta(2)
YESTERDAY = NOW.date() - timedelta(1)
UNFINISHED = 10  # one game in so many
TIED_SHARE, TIED_SCORE = 0.2, 1880  # as when a solution has gone round
CIRCLE = 50  # players in the viewer's league, and followed
VIEWER = "viewer"  # the last to start, and always in the great tie


class Play(NamedTuple):
    user: int
    game: str
    score: int
    has_ended: bool


def fill(entries: int) -> None:
    rng = random.Random(1)
    _hurry()
    bot = house_bot("mate")
    people = [*add_people("player", entries - 2), User.objects.create_user(VIEWER).pk]
    skills = {user: rng.gauss(0, 1) for user in [bot.pk, *people]}
    latecomers = add_people("latecomer", entries // UNFINISHED)
    _make_friends(people[-1], people[: -1 : entries // CIRCLE][: CIRCLE - 1])

    for days_ago in range(SETTLED_DAYS + 1, 1, -1):
        daily = add_daily(days_ago)
        add_plays(daily, _field(rng, skills), are_whole=False)
        results.settle(daily.pk)
    _add_ratings(rng, {user: skills[user] for user in people})
    standings.build_stale()

    yesterday = [
        _unfinished(rng, play.user) if at % UNFINISHED == 1 else play
        for at, play in enumerate(_field(rng, skills))
    ]
    add_plays(add_daily(1), yesterday)
    _take_statistics()
    add_plays(add_daily(0), [*_field(rng, skills), *(_unfinished(rng, u) for u in latecomers)])
    _add_pairs(rng, skills)
    _refresh_statistics()


def add_people(prefix: str, count: int) -> list[int]:
    names = [f"{prefix}{number}" for number in range(count)]
    _stage("name text", [(name,) for name in names])
    clone(User(), "staged", username="name", name_key="name", search_key="name")
    return sorted(User.objects.filter(username__startswith=prefix).values_list("pk", flat=True))


def add_daily(days_ago: int) -> Challenge:
    daily = services.daily_for(NOW.date() - timedelta(days_ago), f"benchmark {days_ago}")
    Challenge.objects.update(bots_due_at=None)
    return daily


def add_plays(
    challenge: Challenge, plays: Sequence[Play], *, are_whole: bool = True, team: str = ""
) -> None:
    """Games and attempts in SQL. The counts are then derived as the site itself derives them."""
    snapshot = state_to_json(engine.start(challenge.setup))
    game = Game(
        **Game.columns(challenge.setup),
        origin=Game.Origin.RANKED,
        seed_is_secret=True,
        deadline=challenge.closes_at,
        sealed_until=challenge.closes_at,
        snapshot=snapshot if are_whole else {},
        fixed_moves=1,
    )
    attempt = Attempt(challenge=challenge, team=team)
    rows = [(at, p.user, p.game, p.score, int(p.has_ended)) for at, p in enumerate(plays)]
    with transaction.atomic():
        _stage("n integer, player bigint, game text, score integer, ended integer", rows)
        began = "'" + challenge.opens_at.strftime("%Y-%m-%d %H:%M:%S") + "'"
        if connection.vendor == "postgresql":
            began += "::timestamptz"
        ended_at = f"CASE ended WHEN 1 THEN {began} END"
        one_a_game = "staged WHERE n % 2 = 0" if team else "staged"
        clone(
            game,
            one_a_game,
            id="game",
            score="score",
            ended_at=ended_at,
            status="CASE ended WHEN 1 THEN 'finished' ELSE 'playing' END",
            outcome=f"CASE WHEN ended = 0 THEN '' WHEN score >= {points.ESCAPE_POINTS}"
            " THEN 'escaped' ELSE 'drowned' END",
        )
        whole = one_a_game if are_whole else f"staged WHERE n = {len(plays) - 1}"
        for at, role in enumerate(challenge.roles):
            clone(Seat(role=role), whole if at else one_a_game, game_id="game", user_id="player")
        clone(
            attempt,
            "staged ORDER BY n",
            user_id="player",
            game_id="game",
            is_bot=f"player = {house_bot('mate').pk}",
            recorded_at=ended_at,
            score="NULL" if team else "CASE ended WHEN 1 THEN score END",
        )
        Game.objects.filter(pk=plays[-1].game).update(snapshot=snapshot)
    results.recount(challenge.pk)


def clone(prototype: models.Model, source: str, **columns: str) -> None:
    """Insert a row like `prototype` for each row of `source`, with `columns` as SQL."""
    names, selected, values = [], [], []
    for field in prototype._meta.concrete_fields:
        if field.column in columns:
            selected.append(columns[field.column])
        elif field.primary_key:
            continue
        else:
            selected.append("%s")
            values.append(field.get_db_prep_save(getattr(prototype, field.attname), connection))
        names.append(connection.ops.quote_name(field.column))
    run(
        f"INSERT INTO {prototype._meta.db_table} ({', '.join(names)})"
        f" SELECT {', '.join(selected)} FROM {source.replace('%', '%%')}",
        values,
    )


def run(sql: str, values: Sequence[Any] | None = None) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)


def game_id(rng: random.Random) -> str:
    return f"{rng.getrandbits(56):014x}"


def score_of(rng: random.Random, skill: float) -> int:
    """By the game's own formula, of which a large field has about a thousand different scores."""
    form = 0.6 * skill + rng.gauss(0, 0.8)
    if form < -0.2:
        return rng.randrange(5) * points.POINTS_A_TREASURE + _survival(rng)
    turn = min(max(round(rng.gauss(25 - 5 * form, 3)), 6), points.LAST_TURN)
    tiles = min(max(round(rng.gauss(26, 8)), 2), 48)
    return points.ESCAPE_POINTS + (points.LAST_TURN - turn) * points.POINTS_A_TURN_SPARED + tiles


def _survival(rng: random.Random) -> int:
    return round(rng.triangular(0, 30, 12)) * points.POINTS_A_TURN_SURVIVED


def _field(rng: random.Random, skills: dict[int, float]) -> list[Play]:
    *plays, last = [
        Play(user, game_id(rng), TIED_SCORE if is_tied else score_of(rng, skill), True)
        for user, skill in skills.items()
        for is_tied in [rng.random() < TIED_SHARE]
    ]
    return [*plays, last._replace(score=TIED_SCORE)]


def _unfinished(rng: random.Random, user: int) -> Play:
    score = rng.randrange(3) * points.POINTS_A_TREASURE + _survival(rng)
    return Play(user, game_id(rng), score, False)


def _add_pairs(rng: random.Random, skills: dict[int, float]) -> None:
    plan = rota.plan_for(NOW.date())
    challenge = services.create_challenge(
        None,
        title="Pairs",
        difficulty=plan.difficulty,
        roles=plan.roles,
        opens_at=NOW - timedelta(1),
        closes_at=NOW + timedelta(1),
        with_bots=False,
    )
    field = _field(rng, skills)
    pairs = zip(field[::2], field[1::2], strict=True)
    plays = [play for one, other in pairs for play in (other._replace(user=one.user), other)]
    add_plays(challenge, plays, are_whole=False, team=Attempt.Team.PEOPLE)


def _make_friends(viewer_id: int, others: Sequence[int]) -> None:
    viewer = User.objects.get(pk=viewer_id)
    league = leagues.create_league(viewer, "League")
    for other in others:
        Follow.objects.create(follower=viewer, followed_id=other)
        league.memberships.create(user_id=other)


@transaction.atomic
def _add_ratings(rng: random.Random, skills: dict[int, float]) -> None:
    """Plausible ones, which is quicker than rating the days."""

    def changes(key: str) -> Iterator[tuple]:
        for place, (user, skill) in enumerate(skills.items(), start=1):
            mean, deviation = 1500 + 250 * skill + rng.gauss(0, 30), rng.triangular(80, 260, 100)
            latest[user] = Skill(round(mean, 2), round(deviation, 2))
            yield key, user, place, *latest[user], rng.randrange(-30, 30)

    latest: dict[int, Skill] = {}
    contests.want_missing()
    for contest in Contest.objects.all():
        bulk.insert(RatingChange, ("contest_id", *ledger.CHANGE_COLUMNS), changes(contest.key))
    ratings = ((user, s.value, s.margin, s.is_provisional) for user, s in latest.items())
    bulk.insert(Rating, ledger.RATING_COLUMNS, ratings)
    ledger.want_everything()  # which counts the ladder
    Contest.objects.update(rated=models.F("wanted"), size=len(skills))
    Screening.objects.update(is_done=True)


def _stage(columns: str, rows: Iterable[tuple]) -> None:
    run("DROP TABLE IF EXISTS staged")
    run(f"CREATE TEMPORARY TABLE staged ({columns})")
    bulk.insert_into("staged", [column.split()[0] for column in columns.split(",")], rows)


def _hurry() -> None:
    """For this connection only."""
    if connection.vendor == "postgresql":
        run("SET session_replication_role = replica")  # no checks of foreign keys
        run("SET synchronous_commit = off")
    else:
        run("PRAGMA foreign_keys = OFF")
        run("PRAGMA synchronous = OFF")
        run("PRAGMA cache_size = -1000000")


def _take_statistics() -> None:
    """Before today's games, since autovacuum may lag by a tenth of a table. Nothing ever analyses
    a site's SQLite file."""
    if connection.vendor == "postgresql":
        for table in connection.introspection.table_names():
            run(f"ALTER TABLE {table} SET (autovacuum_enabled = false)")
        run("VACUUM ANALYZE")


def _refresh_statistics() -> None:
    """Of the tables that the site's migrations tell autovacuum to keep up with."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT relname FROM pg_class"
                " WHERE 'autovacuum_analyze_scale_factor=0' = ANY(reloptions)"
            )
            for (table,) in cursor.fetchall():
                run(f"ANALYZE {table}")

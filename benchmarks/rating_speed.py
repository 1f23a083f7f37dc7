"""Times the rating of large dailies, with the database: python -m benchmarks.rating_speed

It uses a scratch SQLite file, or the empty database that DATABASE_URL names.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from datetime import timedelta

from fiweb.startup import django_ready, migrate

DAYS = 2  # the second meets players who have a rating


def measure(entries: int) -> None:
    from accounts.models import User
    from games.models import Game
    from leaderboards import services
    from leaderboards.models import Attempt, Challenge
    from leaderboards.ratings import contests, ledger

    if User.objects.exists():
        sys.exit("This benchmark needs an empty database.")
    rng, names = random.Random(1), (f"player{number}" for number in range(entries))
    users = User.objects.bulk_create(User(username=name, name_key=name) for name in names)
    for day in range(DAYS):
        daily = services.daily_for(services.utc_today() - timedelta(DAYS + 1 - day))
        columns = Game.columns(daily.setup)
        games = Game.objects.bulk_create(Game(**columns, snapshot={}) for _ in users)
        Attempt.objects.bulk_create(
            Attempt(challenge=daily, user=user, game=game, score=10 * rng.randrange(250))
            for user, game in zip(users, games, strict=True)
        )
        Challenge.objects.filter(pk=daily.pk).update(settled_at=daily.closes_at)
        contests.want_missing()
        wall, cpu = time.perf_counter(), time.process_time()
        ledger.rate_next()
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        print(f"{entries} entries, day {day + 1}: {wall:.1f} s, {cpu:.1f} s of CPU", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=100_000)
    entries = parser.parse_args().entries
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FIWEB_DATA_DIR"] = folder
        with django_ready():
            migrate()
            measure(entries)


if __name__ == "__main__":
    main()

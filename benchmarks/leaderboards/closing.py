"""Real workers close and rate yesterday's daily, while new players finish today's."""

import itertools
import multiprocessing
import os
import statistics
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import psutil
from celery.exceptions import SecurityWarning
from celery.signals import worker_ready
from django.conf import settings
from django.db import connection

from accounts.models import User
from benchmarks.leaderboards import filling
from benchmarks.leaderboards.databases import cpu_seconds
from fiweb.celery import app, enqueue
from games import services as games
from games.tasks import compile_in_the_slow_worker, read_the_cache_in_the_quick_worker
from leaderboards import services
from leaderboards.fairplay.models import Screening
from leaderboards.models import Challenge
from leaderboards.ranking import standings
from leaderboards.ranking.rows import ChallengeLeaderboard
from leaderboards.ratings.models import Contest

MOST_TO_RANK, MOST_TO_CLOSE = 2, 60  # seconds
PATIENCE = 900
BETWEEN_PLAYERS = 0.2
# The bots' own games cost the same on any site.
LEFT_OUT = ("prepare_dailies", "set_pace", "share_search")


@dataclass
class Close:
    done_after: dict[str, float] = field(default_factory=dict)
    moves: list[float] = field(default_factory=list)
    rankings: list[float] = field(default_factory=list)
    cpu: float = 0
    megabytes: float = 0

    @property
    def seconds(self) -> float:
        return max(self.done_after[stage] for stage in ("settled", "added up", "rated"))


class Meter:
    """The processor time of the workers and their database connections, and the workers' memory."""

    def __init__(self, workers: list[psutil.Process]) -> None:
        self.workers, self.peak = workers, 0
        self.idle_memory = self._memory()
        self.pids = [*(worker.pid for worker in workers), *database_pids()]
        self.idle_cpu = self._cpu()

    def sample(self) -> None:
        self.peak = max(self.peak, self._memory())

    def read_into(self, close: Close) -> None:
        close.cpu = self._cpu() - self.idle_cpu
        close.megabytes = (self.peak - self.idle_memory) / 1e6

    def _memory(self) -> int:
        return sum(worker.memory_info().rss for worker in self.workers)

    def _cpu(self) -> float:
        return sum(map(cpu_seconds, self.pids))


def close_the_day() -> Close:
    close, today = Close(), services.todays_daily()
    yesterday = Challenge.objects.get(day=filling.YESTERDAY)
    entered = yesterday.attempts.count()
    stages = {
        "settled": Challenge.objects.filter(pk=yesterday.pk, settled_at__isnull=False).exists,
        "added up": lambda: not standings.stale_tables().exists(),
        "rated": Contest.objects.filter(daily=yesterday, rated__gt=0).exists,
        "screened": Screening.objects.filter(pk=yesterday.pk, is_done=True).exists,
    }
    with workers() as running:
        names = (f"newcomer{number}" for number in itertools.count())
        play(next(names), today, Close(), lambda: None)  # so the quick worker is up
        enqueue(app.tasks["leaderboards.ratings.tasks.rate_contests"])
        time.sleep(2)
        meter, schedule, began = Meter(running), Schedule(), time.perf_counter()

        def look() -> None:
            meter.sample()
            schedule.tick()
            elapsed = time.perf_counter() - began
            assert elapsed < PATIENCE, f"Only this was done: {close.done_after}"
            for stage, is_done in stages.items():
                is_next = stage == "settled" or "settled" in close.done_after
                if is_next and stage not in close.done_after and is_done():
                    close.done_after[stage] = elapsed

        while len(close.done_after) < len(stages):
            look()
            play(next(names), today, close, look)
            time.sleep(BETWEEN_PLAYERS)
        meter.read_into(close)
    assert len(ChallengeLeaderboard(yesterday)) == entered
    assert Contest.objects.get(daily=yesterday).size == entered - 1  # all but the bot
    return close


def play(name: str, daily: Challenge, close: Close, meanwhile) -> None:
    """Draw a card, resign, and wait for a place on the leaderboard."""
    user = User.objects.create(username=name)
    game = services.start_attempt(user, daily.pk)[0].game
    while not game.has_drawn:
        began = time.perf_counter()
        game = games.play_move(user, game.pk, game.version, f"{game.position.active} draw").game
        close.moves.append(time.perf_counter() - began)
    began = time.perf_counter()
    games.resign(user, game.pk)
    while not user.attempts.listed().exists():
        assert time.perf_counter() - began < PATIENCE, "A result was never recorded."
        meanwhile()
        time.sleep(0.05)
    assert ChallengeLeaderboard(daily).position_of(user) is not None
    close.rankings.append(time.perf_counter() - began)


class Schedule:
    """The scheduler's part. Everything is due at once, which is the worst that can happen."""

    def __init__(self) -> None:
        self.due = {task: 0.0 for task in settings.PERIODIC_TASKS if not task.endswith(LEFT_OUT)}

    def tick(self) -> None:
        for task, due in self.due.items():
            if due <= time.perf_counter():
                self.due[task] = time.perf_counter() + settings.PERIODIC_TASKS[task]
                enqueue(app.tasks[task])


@contextmanager
def workers() -> Iterator[list[psutil.Process]]:
    """Forked, so that they share the benchmark's date and database."""
    app.loader.import_default_modules()
    for message in settings.CELERY_BROKER_TRANSPORT_OPTIONS["folder"].glob("*/*"):
        message.unlink()  # left by the filling, or by another site
    connection.close()
    forking = multiprocessing.get_context("fork")
    children = [forking.Process(target=work, args=[q]) for q in settings.WORKER_QUEUES.values()]
    for child in children:
        child.start()
    try:
        yield [psutil.Process(child.pid) for child in children]
    finally:
        for child in children:
            child.kill()
            child.join()


def work(queues: list[str]) -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    warnings.simplefilter("ignore", SecurityWarning)
    worker_ready.disconnect(compile_in_the_slow_worker)
    worker_ready.disconnect(read_the_cache_in_the_quick_worker)
    quiet = dict.fromkeys(("quiet", "without_gossip", "without_mingle", "without_heartbeat"), True)
    app.Worker(queues=queues, pool_cls="solo", concurrency=1, **quiet).start()


def database_pids() -> list[int]:
    if connection.vendor != "postgresql":
        return []
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
            " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        pids = [pid for (pid,) in cursor.fetchall()]
    assert len(pids) == len(settings.WORKER_QUEUES), "Each worker should have one connection."
    return pids


def report(closes: dict[int, Close]) -> list[str]:
    (few, small), (many, large) = closes.items()
    figures = {
        **{f"{s}, after s": lambda c, s=s: c.done_after[s] for s in large.done_after},
        "processor, s": lambda close: close.cpu,
        "workers' growth, MB": lambda close: close.megabytes,
        "a new score is ranked, median s": lambda close: statistics.median(close.rankings),
        "a new score is ranked, worst s": lambda close: max(close.rankings),
        "a move, median s": lambda close: statistics.median(close.moves),
        "a move, worst s": lambda close: max(close.moves),
        "new scores": lambda close: len(close.rankings),
    }
    print(f"\n| Closing the day | {few:,} | {many:,} | Ratio |\n|---|---|---|---|")
    for name, read in figures.items():
        ratio = read(large) / read(small) if read(small) else 0
        print(f"| {name} | {read(small):.4g} | {read(large):.4g} | {ratio:.1f} |")
    targets = {
        f"a new score took {max(large.rankings):.1f} s": max(large.rankings) <= MOST_TO_RANK,
        f"closing and rating took {large.seconds:.0f} s": large.seconds < MOST_TO_CLOSE,
        "processor time grew faster than the data": large.cpu / many <= small.cpu / few,
        "memory grew faster than the data": large.megabytes / many <= small.megabytes / few,
    }
    return [miss for miss, is_met in targets.items() if not is_met]

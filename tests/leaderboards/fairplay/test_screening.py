import random
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from accounts.players import house_bot
from games import bots
from leaderboards import services
from leaderboards.challenges import results
from leaderboards.demo.cast import Player
from leaderboards.fairplay import screening, signs, tasks
from leaderboards.fairplay.models import Flag, Screening
from leaderboards.models import Attempt


@pytest.fixture(autouse=True)
def _known_islands(time_machine):
    time_machine.move_to(datetime(2026, 1, 14, 12, tzinfo=UTC))


def played(days_ago, *players):
    """A daily on which each player has played, every one with the same luck in their slips."""
    day = services.utc_today() - timedelta(days_ago)
    daily = services.daily_for(day, f"a seed for day {days_ago}")
    with time_machine.travel(daily.opens_at):
        for player in players:
            moves = player.game_on(daily.setup, random.Random(1))
            results.record(services.start_attempt(player.user, daily.pk, moves=moves)[0].game_id)
    results.settle(daily.pk)
    return daily


def flags():
    return sorted(Flag.objects.values_list("attempt__user__username", "kind"))


@pytest.mark.slow
def test_a_copy_and_a_bots_game_are_flagged_once_and_no_result_changes(player, stranger, staff):
    cast = Player(player, 0.5), Player(stranger, 0.5), Player(staff, 1, 0)
    daily = played(2, *cast, Player(house_bot("mate"), 1, 0))
    before = list(Attempt.objects.values())
    for _ in range(2):
        tasks.screen(daily.pk)
        assert Screening.objects.get().is_done
        Screening.objects.update(is_done=False, attempt_ids=None, examined=0)
    assert flags() == [("staff", "agreement"), ("stranger", "likeness")]
    assert Flag.objects.get(kind="likeness").others.get().user == player
    assert list(Attempt.objects.values()) == before


def test_nothing_is_looked_at_before_the_close(player, stranger):
    daily = played(0, Player(player, 0), Player(stranger, 0))
    Screening.objects.create(challenge=daily)
    tasks.screen(daily.pk)
    assert Screening.objects.get().attempt_ids is None


def test_only_the_best_games_are_examined(player, stranger, monkeypatch):
    monkeypatch.setattr(screening, "MOST_EXAMINED", 1)
    daily = played(2, Player(player, 0, 0.9), Player(stranger, 0))
    tasks.screen(daily.pk)
    assert Screening.objects.get().attempt_ids == [daily.attempts.latest("score").pk]


def test_only_mate_is_asked_for_its_moves(player, monkeypatch):
    daily, asked = played(2, Player(player, 1, 0)), set()
    monkeypatch.setattr(bots, "choose", lambda level, position: asked.add(level))
    tasks.screen(daily.pk)
    assert asked == {"mate"}


def test_the_sweep_resumes_a_lost_task_and_no_other(player, outbox, settings, time_machine):
    settings.SLICE_SECONDS = 0
    daily = played(2, Player(player, 0))
    time_machine.shift(2 * tasks.LATE)
    tasks.screen(daily.pk)
    outbox.clear()
    tasks.sweep()
    assert not outbox
    time_machine.shift(2 * tasks.LATE)
    tasks.sweep()
    tasks.sweep()
    assert outbox == [(tasks.screen.name, (daily.pk,))]
    outbox.work()
    assert Screening.objects.get().is_done


def test_foresight_draws_on_earlier_games_only_and_on_each_once(player, monkeypatch):
    monkeypatch.setattr(signs, "foresight", lambda *_: signs.Foresight(evidence=2))
    dailies = [played(days_ago, Player(player, 0, 0.9)) for days_ago in (4, 3, 2, 0)]
    for daily in dailies:
        tasks.screen(daily.pk)
    flag = Flag.objects.get(kind="foresight")
    assert (flag.attempt.challenge, flag.others.get().challenge) == (dailies[1], dailies[0])
    assert flag.odds == 10_000

"""Flags of each kind, on an event's board and on a daily."""

from dataclasses import asdict
from datetime import timedelta

import time_machine
from django.utils import timezone

from games.bots.close_calls import CAUTIOUS, CloseCall
from leaderboards import services
from leaderboards.events import boards, rounds
from leaderboards.events.boards import BoardPlan
from leaderboards.events.desk import planning
from leaderboards.events.entrants import entries
from leaderboards.events.models import Director


def flagged_event(director, copier, model):
    Director.objects.get_or_create(user=director)
    began = timezone.now() - timedelta(1)
    with time_machine.travel(began):
        settings = {"opens_at": began, "round_length": timedelta(hours=1), "format": "duplicate"}
        plan = BoardPlan("novice", ["pilot", "diver"])
        event = planning.create(director, [plan], title="Harbour <Cup>", **settings)
        planning.publish(director, event.pk)
        attempts = []
        for user in (copier, model):
            entries.join(user, event.pk)
            attempts.append(services.start_attempt(user, boards.of_event(event)[0].challenge_id)[0])
    rounds.advance(event.pk)
    flag = attempts[0].flags.create(kind="likeness", figures={"same": 61, "choices": 64})
    flag.others.add(attempts[1])
    return event, flag


def flagged_daily(user):
    daily = services.daily_for(services.utc_today() - timedelta(3))
    with time_machine.travel(daily.opens_at):
        attempt, _ = services.start_attempt(user, daily.pk)
    seen = {"games": 1, "dried": 40, "hit": 31, "expected": 9.6, "evidence": 4.2}
    attempt.flags.create(kind="agreement", figures={"same": 70, "choices": 71, "bot": "mate"})
    return attempt.flags.create(kind="foresight", figures=seen)


def flagged_follower(user):
    attempts = []
    for days_ago in (5, 6):
        daily = services.daily_for(services.utc_today() - timedelta(days_ago))
        with time_machine.travel(daily.opens_at):
            attempts.append(services.start_attempt(user, daily.pk)[0])
    calls = [
        CloseCall(1, 0, 3, CAUTIOUS, 2, 4.2, True),
        CloseCall(2, 0, 3, CAUTIOUS, 17, 170.4, False),
        CloseCall(3, 0, 3, CAUTIOUS, 3, 20, True),
    ]
    turns = [
        {"game": attempt.game_id, "call": asdict(call), "seconds": 20 + call.turn}
        for attempt in attempts
        for call in calls
    ]
    figures = {"bot": "captain", "release": CAUTIOUS, "games": 2, "turns": turns}
    flag = attempts[0].flags.create(kind="agreement", figures=figures)
    flag.others.add(attempts[1])
    return flag

"""Events with entrants, and the steps that move them on."""

from datetime import timedelta
from functools import partial

from django.utils import timezone

from leaderboards.events import boards, rounds
from leaderboards.events.boards import BoardPlan
from leaderboards.events.desk import corrections, pairings, planning
from leaderboards.events.entrants import entries
from leaderboards.events.models import Action, Director
from leaderboards.events.standings.ordering import Standings
from leaderboards.ratings.contests import scores_of
from leaderboards.ratings.models import Contest
from tests.leaderboards.fields import finish, person
from tests.made_once import made_once

HOUR = timedelta(hours=1)
PLAN = BoardPlan("novice", ["pilot", "diver"])


def director(name="director"):
    return Director.objects.get_or_create(user=person(name))[0].user


def draft(format="duplicate", board_count=1, plans=None, **settings):
    defaults = {"title": "Club night", "opens_at": timezone.now() + HOUR, "round_length": HOUR}
    plans = plans or [PLAN] * (0 if format == "season" else board_count)
    return planning.create(director(), plans, format=format, **defaults | settings)


@made_once
def published(format="duplicate", names=(), **settings):
    event = planning.publish(director(), draft(format, **settings).pk)
    for name in names:
        entries.join(person(name), event.pk, event.invite)
    return event


@made_once
def running(clock, format="duplicate", names=("ann", "bob", "cat"), **settings):
    event = published(format, names, **settings)
    move_to(clock, event, event.opens_at)
    return event


def move_to(clock, event, moment):
    clock.move_to(moment, tick=False)
    rounds.advance(event.pk)
    event.refresh_from_db()


def close_round(clock, event):
    move_to(clock, event, event.current_round().closes_at)


def island(event, at=0):
    """The challenge of a board of the current round."""
    return boards.of_round(event.current_round())[at].challenge


def score(event, at=0, **scores):
    for name, points in scores.items():
        finish(name, island(event, at), points)


def table(event, **options):
    event.refresh_from_db()
    return [(row.rank, row.entrant.name, row.points) for row in Standings(event, **options).rows]


def pairs(event):
    """The current round's matches, by name."""
    matches = event.current_round().matches.all()
    return [(match.first.name, match.second and match.second.name) for match in matches]


def correct(target, action, name="", by=None, **details):
    correction = corrections.Correction(Action(action), name, **details)
    corrections.apply(by or director(), target, correction, "A reason")


def swap(event, name, other_name):
    _change(event, partial(pairings.plan_swap, name=name, other_name=other_name))


def bye(event, name, round_number, halves):
    _change(event, partial(pairings.plan_bye, name=name, round_number=round_number, halves=halves))


def _change(event, planner):
    event.refresh_from_db()
    pairings.change(director(), event.pk, planner, planner(event).key)


def rated():
    """Event id → user id → place, as the ratings read them and in their order."""
    return {
        contest.event_id: {user: -score for user, score in scores_of(contest).items()}
        for contest in Contest.objects.exclude(event=None)
    }

"""Fills a new site with a little of everything, and prints what a later version must find in it.

make.py runs this as a script, with the version whose data is to be kept on Python's path.
"""

import json
import os
import random
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

import django
import time_machine

os.environ["DJANGO_SETTINGS_MODULE"] = "fiweb.settings"
django.setup()

# ruff: noqa: E402

from allauth.account.models import EmailAddress, EmailConfirmation
from django.apps import apps
from django.conf import settings
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.players import house_bot
from accounts.tokens import issue_token
from fiweb.site_settings import store
from fiweb.site_settings.models import NewsPost
from games import bots, engine
from games import services as games
from games.bots.close_calls import TODAY, CloseCall
from games.chat import blocking, moderation
from games.chat import services as chat
from games.coach import services as coach
from games.models import Game
from games.multiplayer import seats
from games.races.services import start_race
from leaderboards import rota, services
from leaderboards.botladder.accounts import create_bot
from leaderboards.botladder.services import next_game
from leaderboards.certification.models import DailyPlan, Trial
from leaderboards.challenges import results, teams
from leaderboards.clubs import friends, leagues
from leaderboards.duels import services as duels
from leaderboards.events import boards, rounds
from leaderboards.events.desk import calls, corrections, directing, planning
from leaderboards.events.entrants import entries
from leaderboards.events.models import Action, Director
from leaderboards.fairplay.models import Flag, Measurement
from leaderboards.models import Challenge
from leaderboards.ranking import standings
from leaderboards.ratings import ledger

NOW = datetime(2026, 9, 16, 12, 0, 0, 123456, UTC)
DAY, HOUR = timedelta(days=1), timedelta(hours=1)
PASSWORD = "kept for later versions"
ROLES = ["pilot", "diver"]
rng = random.Random(7)


def setup(seed):
    return engine.Setup.parse(seed, "elite", roles=ROLES)


def moves_on(island):
    """A whole game by deckhand, with some moves at random so that the scores differ."""
    state, moves = engine.start(island), []
    while not (position := state.position).outcome:
        stray = rng.random() < 0.2
        moves.append(
            rng.choice(engine.legal_moves(position)) if stray else bots.choose("deckhand", position)
        )
        state = engine.apply(state, moves[-1])
    return moves


def attempt(user, challenge):
    made, _ = services.start_attempt(user, challenge.pk, moves=moves_on(challenge.setup))
    results.record(made.game_id)
    return made


def make_people():
    names = ["heron", "Väinö", "tern", "plover"]
    people = [User.objects.create_user(name, f"{n}@example.com") for n, name in enumerate(names)]
    heron = people[0]
    heron.set_password(PASSWORD)
    heron.save()
    for person in people:
        address = EmailAddress.objects.create(
            user=person, email=person.email, primary=True, verified=True
        )
    EmailConfirmation.create(address)
    keeper = User.objects.create_superuser("keeper")
    Director.objects.create(user=keeper)
    with store.changing() as site:
        site.name, site.about, site.time_zone = "Saaren väki", "We meet on **Fridays**.", "CET"
        site.logo = bytes(range(256))
    permission = Permission.objects.get(codename="view_game")
    people[3].groups.add(group := Group.objects.create(name="Onlookers"))
    people[3].user_permissions.add(permission)
    group.permissions.add(permission)
    LogEntry.objects.log_actions(keeper.pk, [people[3]], CHANGE, "Made an onlooker.")
    league = leagues.create_league(heron, "Rantalinnut 🌊")
    leagues.join_league(people[1], league.invite)
    if hasattr(league, "join_requests"):
        league.join_requests.create(user=people[3])
    friends.follow(heron, people[2])
    if apps.is_installed("allauth.mfa"):
        from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret

        TOTP.activate(people[2], generate_totp_secret())
    return keeper, people, league


def play_daily(clock, days_ago, keeper, people):
    clock.move_to(NOW - days_ago * DAY)
    daily = services.todays_daily()
    first, second, *_ = (attempt(user, daily) for user in [*people, house_bot("deckhand")])
    clock.move_to(daily.closes_at)
    results.settle(daily.pk)
    adjustment = corrections.Correction(Action.ADJUST, people[2].username, amount=-5)
    corrections.apply(keeper, Challenge.objects.get(pk=daily.pk), adjustment, "A late start.")
    figures = {"same": 20, "of": 21, "share": 20 / 21}
    Flag.objects.create(attempt=first, kind="likeness", figures=figures).others.add(second)
    call = asdict(CloseCall(1, 0, 3, TODAY, place=2, apparent_cost=4.5, is_captains=True))
    Measurement.objects.create(attempt=first, close_calls=[call], asked=2, is_done=True)
    turns = [{"game": first.game_id, "call": call, "seconds": 9}]
    figures = {"bot": "captain", "release": TODAY, "games": 1, "turns": turns}
    Flag.objects.create(attempt=first, kind="agreement", figures=figures)
    return daily


def play_event(clock, keeper, people):
    clock.move_to(NOW - 5 * DAY)
    event = planning.create(
        keeper,
        [boards.BoardPlan("elite", ROLES)],
        title="Swiss evening",
        format="swiss",
        round_count=2,
        opens_at=NOW - 4 * DAY,
        round_length=HOUR,
    )
    planning.publish(keeper, event.pk)
    for person in people:
        entries.join(person, event.pk)
    directing.remove(keeper, event.pk, entries.join(keeper, event.pk).pk)
    clock.move_to(event.opens_at)
    rounds.advance(event.pk)
    calls.call(people[0], event.pk, "My screen is dark.")
    directing.announce(keeper, event.pk, "Two rounds,\nan hour each.")
    for _ in range(2):
        round = event.current_round()
        for person in people:
            attempt(person, boards.of_round(round)[0].challenge)
        clock.move_to(round.closes_at)
        rounds.advance(event.pk)
    return event


def play_together(people):
    heron, vaino, tern, plover = people
    plan = {engine.Role.PILOT: seats.ME, engine.Role.DIVER: seats.OPEN}
    paces = {"pace": Game.Pace.DAYS, "bot_pace": Game.BotPace.QUICK}
    table = seats.create_table(heron, setup("together"), plan, **paces)
    seats.leave(plover, seats.join(plover, table.pk, "diver", table.invite).pk)
    table = seats.join(vaino, table.pk, "diver", table.invite)
    line = chat.say(vaino, table, 'Hyvää päivää! 🏝 "a\\b" <i>')
    moderation.report(heron, line)
    moderation.silence(plover, NOW + DAY)
    blocking.block_by_name(tern, plover.username)

    times = {"opens_at": timezone.now(), "closes_at": NOW + DAY}
    extra = services.create_challenge(None, title="Pairs", difficulty="elite", roles=ROLES, **times)
    team = teams.start(vaino, extra.pk, plan)
    team = seats.join(tern, team.pk, "diver", team.invite)
    for move in moves_on(extra.setup):
        player = vaino if move.role == "pilot" else tern
        team = games.play_move(player, team.pk, team.version, str(move)).game
    results.record(team.pk)
    return table


def be_told(heron, tern, table):
    from accounts.notifications import choices, models
    from accounts.notifications.push.models import Delivery
    from accounts.notifications.services import tell
    from games import notices

    about, url = notices.about(table), table.get_absolute_url()
    tell([heron.pk], notices.INVITED, about=about, url=url, actor=tern)
    choices.choose(heron, models.Channel.MAIL, {notices.TURN.kind: True})
    models.Addressee.objects.get_or_create(user=heron)
    told = list(heron.notifications.values_list("pk", flat=True))
    models.Letter.objects.create(user=heron, address=heron.email, notification_ids=told)
    browser = heron.push_subscriptions.create(session_id="ended", endpoint="https://push.invalid/a")
    Delivery.objects.create(subscription_id=browser.pk, notification_id=told[0], service="none")


def play_duel(heron, vaino):
    duel = duels.create(heron, setup("duel"), vaino)
    for player in (heron, vaino):
        services.start_attempt(player, duel.challenge_id, moves=moves_on(duel.challenge.setup))
    duels.play(vaino, duels.rematch(vaino, duel.pk).pk)
    return duel


def try_puzzles(heron, game):
    from games.puzzles import choosing
    from games.puzzles import services as puzzles
    from games.puzzles.models import MinedGame, Mistake

    puzzle = choosing.todays_puzzle()
    puzzles.attempt(heron, puzzle, puzzle.solutions[0])
    puzzles.finish_lesson(heron, "pilot")
    Mistake.objects.create(user=heron, game=game, at=0, turn=1, cost=60)
    MinedGame.objects.create(game=game)


def play_alone(heron):
    """A game with each ending, and one that goes on, with the moves that would finish it."""
    moves = moves_on(setup("alone"))

    def after(count, **options):
        return games.create_game(setup("alone"), heron, moves=moves[:count], **options)

    ended = [after(None), games.resign(heron, after(12).pk)]
    ended.append(games.expire(after(15, deadline=timezone.now()).pk))
    running = after(10, seed_is_secret=True)
    coach.ask_hint(heron, running.pk)
    coach.ask_review(heron, ended[0])
    start_race(heron, "mate", setup(games.secret_seed()))
    next_game(create_bot(heron, "dredger"))
    tomorrow = (NOW + DAY).date()
    trial = Trial.columns(rota.setup_for(tomorrow, games.secret_seed()))
    Trial.objects.create(day=tomorrow, level="mate", **trial)
    DailyPlan.objects.create(day=tomorrow, title="Spring tide")
    NewsPost.objects.create(title="Welcome", text="The **island** is open.")
    rest = [str(move) for move in moves[10:]]
    return ended, {"id": running.pk, "moves": rest, "score": ended[0].score}


def fill(clock):
    keeper, people, league = make_people()
    heron = people[0]
    event = play_event(clock, keeper, people)
    dailies = [play_daily(clock, days_ago, keeper, people) for days_ago in (3, 2)]
    clock.move_to(NOW)
    attempt(people[1], services.todays_daily())
    table = play_together(people)
    if apps.is_installed("accounts.notifications"):
        be_told(heron, people[2], table)
    duel = play_duel(*people[:2])
    ended, running = play_alone(heron)
    if apps.is_installed("games.puzzles"):
        try_puzzles(heron, ended[0])
    standings.build_stale()
    list(ledger.rate_owed())

    client, token = Client(HTTP_HOST="localhost"), issue_token(heron, "kept")
    client.force_login(heron)
    answers = [
        *(f"challenges/{daily.pk}/leaderboard/" for daily in dailies),
        f"events/{event.pk}/standings/",
    ]
    pages = {
        "/": "heron",
        "/games/": running["id"],
        "/leaderboards/": "Väinö",
        "/ratings/": "heron",
        "/players/heron/": "heron",
        "/bots/mine/": "dredger",
        dailies[0].get_absolute_url(): "plover",
        duel.get_absolute_url(): "Väinö",
        league.get_absolute_url(): league.name,
        event.get_absolute_url(): event.title,
        f"/events/{event.pk}/standings/": "plover",
        table.get_absolute_url(): "Hyvää päivää! 🏝",
        f"/games/{ended[0].pk}/replay/": ended[0].pk,
    }
    return {
        "now": timezone.now().isoformat(),
        "secret_key": settings.SECRET_KEY,
        "name": heron.username,
        "password": PASSWORD,
        "token": token,
        "session": client.session.session_key,
        "running_game": running,
        "pages": pages,
        "tables": {path: client.get(f"/api/v1/{path}").json()["results"] for path in answers},
        "records": {
            game.status: {
                "record": client.get(f"/api/v1/games/{game.pk}/record/").json(),
                "position": engine.position_to_json(game.position),
            }
            for game in ended
        },
    }


if __name__ == "__main__":
    settings.STATIC_ROOT.mkdir(exist_ok=True)
    with time_machine.travel(NOW - 9 * DAY) as clock:
        print(json.dumps(fill(clock)))

"""Someone who has done everything that the site lets a person do."""

from datetime import timedelta

from django.contrib.auth.models import Group, Permission
from django.test import Client
from django.utils import timezone

from accounts.mail.addresses import address_of
from accounts.models import User
from accounts.notifications import choices
from accounts.notifications.models import Addressee, Channel, Letter
from accounts.notifications.notice import Kind
from accounts.notifications.services import tell
from accounts.tokens import issue_token
from games import notices
from games import services as games
from games.chat import moderation
from games.chat import services as chat
from games.chat.models import Ignore, Report, Silence
from games.coach.models import Hint, Review
from games.engine import Role, Setup
from games.multiplayer import seats
from games.puzzles import services as puzzles
from games.puzzles.models import Mistake
from leaderboards import services
from leaderboards.botladder import services as ladder
from leaderboards.botladder.accounts import create_bot, replace_token
from leaderboards.clubs import friends, leagues
from leaderboards.duels import closing
from leaderboards.duels import services as duels
from leaderboards.events.desk import calls, directing, planning
from leaderboards.events.entrants import entries
from leaderboards.fairplay.models import Flag
from leaderboards.ratings import ledger
from tests.accounts.visitors import NO_TOKENS, PASSWORD, give_app
from tests.games.puzzles import made
from tests.leaderboards import crews
from tests.leaderboards.events import club
from tests.leaderboards.fields import SEED, extra, person, play_day, start
from tests.made_once import made_once
from tests.records import stored

NAME, BOT, EMAIL, LINE = "Zoëlla", "zoebot", "z.ella@example.com", "Shore up the landing first"


def shared_table(host, friend=None):
    setup = Setup.parse(games.secret_seed(), "novice", roles=["pilot", "diver"])
    table = seats.create_table(
        host, setup, {Role.PILOT: "me", Role.DIVER: "open"}, seed_is_secret=True
    )
    return seats.join(friend, table.pk, "diver", table.invite) if friend else table


def own_event(user, **settings):
    times = {"opens_at": timezone.now() + club.HOUR, "round_length": club.HOUR}
    return planning.create(user, [club.PLAN], format="duplicate", title="Own", **times, **settings)


@made_once
def live_fully(clock):
    user = User.objects.create_user(NAME, EMAIL, PASSWORD, is_staff=True)
    ann = person("ann")
    _compete(clock, user, ann)
    _talk(user, ann)
    _be_told(user, ann)
    _administer(user, ann)
    _duel(user, ann)
    address_of(user)
    issue_token(user, "Script")
    bot = create_bot(user, BOT)
    replace_token(bot)
    ladder.next_game(bot)
    game = stored("end-escaped", user)
    Hint.objects.create(user=user, game=game, version=1, played=[])
    Review.objects.create(user=user, game=game, decisions=1)
    Mistake.objects.create(user=user, game=game, at=0, turn=1, cost=60)
    puzzles.attempt(user, made.store(), None)
    give_app(user)
    return user


def _compete(clock, user, ann):
    play_day(clock, 0, **{NAME: 900, "ann": 500, "bob": 100})
    swiss = club.running(clock, "swiss", [NAME, "ann"])
    calls.call(user, swiss.pk, "My screen is dark.")
    club.score(swiss, **{NAME: 700, "ann": 300})
    club.correct(swiss, "adjust", NAME, amount=5, board=1)
    swiss.log.filter(subject=user).update(reason=f"{NAME.upper()}'s clock stopped")
    club.close_round(clock, swiss)
    list(ledger.rate_pending())
    crews.finish(crews.sit(crews.table_for(extra(), NAME), "ann"), 800)
    start(user, services.todays_daily())
    extra(user, seed=SEED)
    entries.join(user, club.published(team_size=2).pk)
    supper = club.published(names=[NAME], invitation_only=True)
    directing.remove(club.director(), supper.pk, supper.entrants.get().pk)
    club.director(NAME)
    planning.publish(user, own_event(user).pk)
    own_event(user)


def _duel(user, ann):
    for pair in ((user, ann), (ann, user)):
        duel = duels.create(pair[0], Setup.parse(SEED, "novice", players=2), pair[1])
        for player in pair:
            games.resign(player, duels.play(player, duel.pk).pk)
        closing.close_if_over(duel.pk)


def _talk(user, ann):
    seats.leave(user, shared_table(ann, user).pk)
    table = shared_table(user, ann)
    chat.say(user, table, LINE)
    Report.objects.create(line=chat.say(ann, table, "Hello"), reporter=user)
    for one, other in ((user, ann), (ann, user)):
        Ignore.objects.create(user=one, other=other, game=table)
        friends.follow(one, other)
    moderation.silence(user, timezone.now() + timedelta(1))
    leagues.join_league(ann, leagues.create_league(user, "Club").invite)
    leagues.create_league(ann, "Class").join_requests.create(user=user)


def _be_told(user, ann):
    for one, other in ((user, ann), (ann, user)):
        tell([one.pk], notices.INVITED, about="game:any", url="/tables/", actor=other)
    choices.choose(user, Channel.MAIL, {Kind.TURN: True})
    Addressee.objects.get_or_create(user=user)
    Letter.objects.create(user=user, address=EMAIL)
    user.push_subscriptions.create(session_id="ended", endpoint="https://push.invalid/a")


def _administer(user, ann):
    user.groups.add(Group.objects.create(name="Unused"))
    user.user_permissions.add(Permission.objects.first())
    Flag.objects.create(
        attempt=ann.attempts.first(), kind="agreement", figures={}, dismissed_by=user
    )
    boss, own = Client(), Client()
    boss.force_login(User.objects.create_superuser("boss"))
    own.force_login(user)
    profile = {"username": NAME, "email": EMAIL, "is_active": 1, "is_staff": 1, **NO_TOKENS}
    silence = {"until_0": "2030-01-01", "until_1": "00:00"}
    for client, page, form in [
        (boss, f"accounts/user/{user.pk}", profile),
        (boss, f"chat/silence/{Silence.objects.get().pk}", silence),
        (own, f"leaderboards/attempt/{user.attempts.latest('pk').pk}", {"adjustment": 0}),
    ]:
        assert client.post(f"/admin/{page}/change/", form).status_code == 302

"""A small site with one of everything, and the cast who try its doors."""

from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import quote

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from django.utils import timezone
from fido2 import webauthn
from fido2.cose import ES256

from accounts.models import ApiToken, User
from accounts.notifications.mail import unsubscribing
from accounts.notifications.services import clear, tell
from accounts.players import GUEST_KEY
from accounts.tokens import issue_token
from fiweb.site_settings import store
from games import services as games
from games.chat import blocking, moderation
from games.chat import services as chat
from games.chat.models import Report, Silence
from games.engine import Role, Setup
from games.models import Game
from games.multiplayer import seats
from games.notices import STARTED
from games.puzzles import choosing
from games.puzzles.models import Mistake
from games.races import services as races
from games.races.models import Race
from leaderboards import services
from leaderboards.botladder import accounts as bot_accounts
from leaderboards.botladder import services as ladder
from leaderboards.challenges import teams
from leaderboards.clubs import leagues
from leaderboards.duels import closing
from leaderboards.duels import services as duels
from leaderboards.events import member_feeds, rounds
from leaderboards.events.desk import calls, directing, pairings, planning
from leaderboards.events.entrants import entries
from leaderboards.events.models import Director
from leaderboards.fairplay.models import Flag
from leaderboards.models import Challenge, Club
from leaderboards.staff import news, suspensions
from tests.accounts.visitors import APP_KEY, PASSWORD, app_code, give_app
from tests.games.puzzles import made
from tests.leaderboards.events.club import HOUR, PLAN
from tests.leaderboards.fields import MONDAY, extra, finish, play_day, start
from tests.made_once import made_once
from tests.records import recorded, stored

MEMBERS = (
    "child",
    "member",
    "other-organiser",
    "stranger",
    "teammate",
    "owner",
    "director",
    "staff",
)
CAST = ("visitor", "guest", *MEMBERS)
ROLES = [Role.PILOT, Role.DIVER]
PRIVATE_TITLE = "Hush cup"
FLAG_FIGURES = {"same": 40, "choices": 41, "bot": "mate"}
EVENT_FORM = (
    "title=New&opens_at=2027-03-09T12:00&time_zone=UTC&length=1&unit=hours&repeat_days=0"
    "&check_in_minutes=0&board1-difficulty=novice&board1-party=2&board1-layout=classic"
)
SETUP = Setup.parse("low tide", "normal", roles=ROLES)


@dataclass
class World:
    names: dict  # what $name stands for in the table
    sessions: dict  # by member of the cast, as are the tokens
    tokens: dict
    secrets: list  # seeds that no answer may hold


def build(clock):
    clock.move_to(MONDAY, tick=False)
    world, site = _build(clock)
    store.keep(site)
    return world


@made_once
def _build(clock):
    people = {name: _person(name) for name in (*MEMBERS, "bystander", "applicant")}
    people["guest"] = User.objects.create_user("guest:1", kind=User.Kind.GUEST)
    owner = people["owner"]
    with store.changing() as site:
        site.logo = b"pixels"
    Director.objects.bulk_create([Director(user=owner), Director(user=people["director"])])

    closed = play_day(clock, 0, owner=500, teammate=400)
    clock.move_to(MONDAY + timedelta(days=1, hours=10), tick=False)
    names = _events(clock, **people) | {"closed": closed.pk, "password": PASSWORD}
    names |= _games(**people) | _company(**people) | _clubs(people)
    names |= _club_events(clock, Club.objects.get(pk=names["club"]), **people)
    names |= _duels(**people) | _staff_work(**people) | _notifications(**people)
    names |= _puzzles(**people)
    tokens = {name: issue_token(people[name], "tests") for name in MEMBERS}
    tokens["bot"] = issue_token(owner.bots.get(), "tests")
    ApiToken.objects.update(last_used_at=timezone.now())  # or any use of one would be a write
    names["token"] = owner.api_tokens.get().pk
    sessions = {name: _session(people[name]) for name in ("guest", *MEMBERS)}
    names |= _keys(**people)
    secrets = [game.seed for game in Game.objects.all() if game.open_seed is None]
    return World(names, sessions, tokens, [*secrets, ladder.this_week().seed]), store.last_known()


def _notifications(owner, **others):
    told = [user.pk for user in (owner, *others.values())]
    tell(told, STARTED, about="world", url="/", quietly=True)
    return {"notification": owner.notifications.get(about="world").pk}


def _puzzles(owner, **others):
    game = stored("end-skull", owner)
    made.review_with_mistakes(game, {2: 100})
    mistake = Mistake.objects.create(user=owner, game=game, at=0, turn=1, cost=60, status="ready")
    return {"puzzle": choosing.todays_puzzle().pk, "own_puzzle": made.store(mistake=mistake).pk}


def _duels(owner, teammate, **others):
    over, asked = (duels.create(owner, SETUP, teammate) for _ in range(2))
    for player in (owner, teammate):
        games.resign(player, duels.play(player, over.pk).pk)
    closing.close_if_over(over.pk)
    clear(over.topic)  # or a look at its page would be a write
    link = duels.create(owner, SETUP)
    return {
        "duel": asked.pk,
        "duel_challenge": asked.challenge_id,
        "duel_game": duels.play(owner, asked.pk).pk,
        "duel_over": over.pk,
        "duel_link": link.pk,
        "duel_invite": link.invite,
    }


def _staff_work(staff, **others):
    return {
        "suspended": suspensions.suspend(staff, _person("pirate").pk, "Rude", 99 * HOUR).pk,
        "news": news.post(staff, "Welcome", "The **island** is open.").pk,
        "tomorrow": services.utc_today() + timedelta(1),
    }


def _person(name):
    if name == "child":
        return User.objects.create_user(name, "", PASSWORD)
    user = User.objects.create_user(name, f"{name}@example.com", PASSWORD, is_staff=name == "staff")
    user.emailaddress_set.create(email=user.email, primary=True)
    return user


def _session(user):
    client = Client()
    if not user.is_guest:
        client.force_login(user)
        client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    session = client.session
    if user.is_guest:
        session[GUEST_KEY] = user.pk
    session["mfa.totp.secret"] = APP_KEY  # as if a page had just shown it
    session.save()
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def _keys(owner, teammate, **others):
    give_app(owner)
    RecoveryCodes.activate(owner)
    passkey = Authenticator.objects.create(user=owner, type="webauthn", data=_passkey())
    teammate.refresh_from_db()
    reset = default_token_generator.make_token(teammate)
    return {
        "app_code": app_code(),
        "passkey": passkey.pk,
        "reset_key": f"{user_pk_to_url_str(teammate)}-{reset}",
        "mail_link": "/".join(unsubscribing.path_for(teammate).split("/")[3:5]),
        "mail_key": EmailConfirmationHMAC(teammate.emailaddress_set.get()).key,
    }


def _passkey():
    key = ES256.from_cryptography_key(ec.generate_private_key(ec.SECP256R1()).public_key())
    held = webauthn.AttestedCredentialData.create(bytes(16), b"id", key)
    data = webauthn.AuthenticatorData.create(bytes(32), webauthn.AuthenticatorData.FLAG.AT, 0, held)
    answer = webauthn.AuthenticatorAttestationResponse(
        client_data=webauthn.CollectedClientData.create(
            "webauthn.create", b"1", "http://localhost"
        ),
        attestation_object=webauthn.AttestationObject.create("none", data, {}),
    )
    credential = webauthn.RegistrationResponse(raw_id=b"id", response=answer)
    return {"name": "Phone", "credential": dict(credential)}


def _events(clock, owner, teammate, director, **others):
    def draft(by=owner, hours=9, **options):
        times = {"opens_at": timezone.now() + hours * HOUR, "round_length": 5 * HOUR}
        return planning.create(by, [PLAN], format="duplicate", title="Cup", **times, **options)

    def published(**options):
        event = planning.publish(options.get("by", owner), draft(**options).pk)
        entries.join(teammate, event.pk, event.invite)
        return event

    running, coming, private = published(hours=1), published(), published(invitation_only=True)
    checking_in = published(check_in_minutes=24 * 60 - 1, hours=24)
    published(by=director)
    paused = published(hours=1)
    times = {"opens_at": running.opens_at, "round_length": 5 * HOUR}
    swiss = planning.create(owner, [PLAN], format="swiss", title="Swiss", round_count=2, **times)
    planning.publish(owner, swiss.pk)
    for user in (teammate, others["bystander"], director):
        entries.join(user, swiss.pk)
    clock.move_to(running.opens_at + HOUR, tick=False)
    rounds.advance(running.pk)
    rounds.advance(swiss.pk)
    rounds.advance(paused.pk)
    directing.pause(owner, paused.pk)
    swiss.refresh_from_db()
    entries.join(others["bystander"], running.pk)
    board = running.rounds.get().boards.get().challenge
    attempt = finish(others["bystander"], board, 300)
    flag = Flag.objects.create(attempt=attempt, kind="agreement", figures=FLAG_FIGURES)
    return {
        "draft": draft().pk,
        "coming": coming.pk,
        "entrant": coming.entrants.get().pk,
        "join_code": coming.join_code,
        "private": private.pk,
        "private_invite": private.invite,
        "checking_in": checking_in.pk,
        "running": running.pk,
        "paused": paused.pk,
        "swiss": swiss.pk,
        "swap_key": quote(pairings.plan_swap(swiss, "teammate", "director").key),
        "bye_key": quote(pairings.plan_bye(swiss, "teammate", 2, 1).key),
        "call": calls.call(others["bystander"], running.pk).pk,
        "latecomer": calls.ask_entry(others["applicant"], swiss.pk).pk,
        "board": board.pk,
        "flag": flag.pk,
        "event_form": EVENT_FORM,
        "soon": (timezone.now() + HOUR).strftime("%Y-%m-%dT%H:%M"),
        "later": (timezone.now() + 2 * HOUR).strftime("%Y-%m-%dT%H:%M"),
    }


def _games(owner, teammate, guest, staff, applicant, **others):
    def table(second="open", joined=False):
        game = seats.create_table(owner, SETUP, dict(zip(ROLES, ["me", second], strict=True)))
        return seats.join(teammate, game.pk, "diver", game.invite) if joined else game

    challenge, team_challenge = extra(), extra()
    team = teams.start(owner, team_challenge.pk, dict(zip(ROLES, ["me", "open"], strict=True)))
    seats.join(teammate, team.pk, "diver", team.invite)
    waiting, playing, over = table(), table(joined=True), table(joined=True)
    games.resign(owner, over.pk)
    race = races.start_race(owner, "deckhand", SETUP)
    games.resign(owner, race.pk)
    Race.objects.update(bot_score=1)
    attempt = start(owner, challenge)
    return {
        "daily": services.todays_daily().pk,
        "daily_role": services.todays_daily().roles[0],
        "challenge": challenge.pk,
        "attempt": attempt.pk,
        "ranked": attempt.game_id,
        "staff_attempt": start(staff, challenge).pk,
        "staff_ranked": start(staff, challenge).game_id,
        "team": team.pk,
        "team_challenge": team_challenge.pk,
        "team_version": Game.objects.get(pk=team.pk).version,
        "practice": stored("end-escaped", owner, upto=1).pk,
        "next_move": recorded("end-escaped").moves[1],
        "secret": games.create_game(
            Setup.parse(games.secret_seed(), "novice", players=2), owner, seed_is_secret=True
        ).pk,
        "won": stored("end-escaped", owner).pk,
        "guests": games.create_game(SETUP, guest).pk,
        "waiting": waiting.pk,
        "invite": waiting.invite,
        "in_lobby": table("lobby").pk,
        "outside": seats.create_table(applicant, SETUP, {ROLES[0]: "me", ROLES[1]: "lobby"}).pk,
        "table": playing.pk,
        "table_version": playing.version,
        "table_over": over.pk,
        "race": race.pk,
        **_chat(owner, teammate, playing),
    }


def _chat(owner, teammate, game):
    moderation.report(owner, chat.say(teammate, game, "Rude words"))
    return {"line": chat.say(owner, game, "Hello").pk, "report": Report.objects.get().pk}


def _company(owner, teammate, staff, bystander, **others):
    league = leagues.create_league(owner, "Club")
    leagues.join_league(teammate, league.invite)
    bot, staff_bot = bot_accounts.create_bot(owner, "robo"), bot_accounts.create_bot(staff, "tin")
    ladder.next_game(bot)
    return {
        "league": league.pk,
        "league_invite": league.invite,
        "block": blocking.block_by_name(owner, "bystander").pk,
        "silence": Silence.objects.create(user=bystander, until=timezone.now() + HOUR).pk,
        "user": bystander.pk,
        "staff_bot": staff_bot.pk,
        "staff_bot_game": ladder.next_game(staff_bot)[0].pk,
        "monday": ladder.this_week().monday,
        "game_type": ContentType.objects.get_for_model(Game).pk,
    }


def _clubs(people):
    """The owner's private club with its child and its event, and somebody else's public one."""
    owner, child = people["owner"], people["child"]
    club = leagues.create_league(owner, "Class")
    leagues.join_league(people["member"], club.invite)
    child.managing_club, child.is_child = club.pk, True
    child.save()
    club.memberships.create(user=child)
    leagues.join_league(people["applicant"], club.invite)
    times = {"opens_at": timezone.now() + 9 * HOUR, "round_length": 5 * HOUR}
    event = planning.create(owner, [PLAN], format="duplicate", title="Cup", club=club, **times)
    planning.publish(owner, event.pk)
    public = leagues.create_league(people["other-organiser"], "Open house", is_private=False)
    return {
        "club": club.pk,
        "club_invite": club.invite,
        "club_event": event.pk,
        "club_code": event.join_code,
        "feed_key": member_feeds.key_of(club.memberships.get(user=people["member"])),
        "public_club": public.pk,
    }


def _club_events(clock, club, owner, member, child, **others):
    """Of the private club: a season, a finished leg of it, and two events that are running."""

    def begun(plans=(PLAN,), format="duplicate", round_length=5 * HOUR, **options):
        options |= {"opens_at": timezone.now(), "round_length": round_length, "format": format}
        event = planning.create(owner, plans, title=PRIVATE_TITLE, club=club, **options)
        rounds.advance(planning.publish(owner, event.pk).pk)
        return event, Challenge.objects.filter(board__round__event=event).first()

    season, _ = begun([], "season")
    finished, closed = begun(round_length=timedelta(seconds=5), season=season, enters_members=True)
    played = finish(member, closed, 300)
    clock.shift(timedelta(seconds=5))
    rounds.advance(finished.pk)
    running, board = begun(enters_members=True, live_scores=True)
    for_teams, team_board = begun(enters_members=True, team_size=2)
    table = teams.start(member, team_board.pk, dict(zip(ROLES, ["me", "lobby"], strict=True)))
    return {
        "club_season": season.pk,
        "club_finished": finished.pk,
        "club_running": running.pk,
        "club_teams": for_teams.pk,
        "club_closed": closed.pk,
        "club_board": board.pk,
        "club_played": played.game_id,
        "club_sealed": start(member, board).game_id,
        "club_table": table.pk,
        "club_table_invite": table.invite,
        "club_flag": Flag.objects.create(attempt=played, kind="agreement", figures=FLAG_FIGURES).pk,
    }

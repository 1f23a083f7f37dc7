"""Making a duel, answering one, and a rematch. A game starts in `leaderboards.services`."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notifications.notice import Notice
from accounts.notifications.services import clear
from fiweb.http import rate_limits
from fiweb.http.refusals import BadInput, Conflict, Forbidden, NotFound
from games.engine import Setup
from games.models import Game
from games.services import secret_seed
from leaderboards import services as challenges
from leaderboards.clubs import friends
from leaderboards.duels import access, closing, notices
from leaderboards.duels.models import Duel
from leaderboards.duels.telling import tell_rival
from leaderboards.models import Challenge

LENGTH = timedelta(weeks=1)
MOST_UNANSWERED = 3  # of one player's challenges to one other
REMEMBERED_FOR = timedelta(days=1)  # one that was called off, or cancelling would make room


def opponent_named(challenger: User, name: str) -> User:
    if challenger.is_guest:
        raise Forbidden(
            "account-needed", _("Naming a player takes an account. Send a link instead.")
        )
    try:
        opponent = friends.find_player(name.strip().removeprefix("@"))
    except NotFound as refusal:
        raise BadInput(refusal.code, refusal.detail) from None
    if opponent == challenger:
        raise BadInput("own-name", _("You can't challenge yourself."))
    return opponent


@transaction.atomic
def create(
    challenger: User, like: Setup, opponent: User | None = None, notice: Notice = notices.CHALLENGED
) -> Duel:
    """It has the difficulty, roles and layout of `like`, and always a seed of its own."""
    access.check_player(challenger)
    if opponent:
        _lock_challenger(challenger)
        access.check_pair(challenger, opponent)
        _check_not_pestering(challenger, opponent)
        rate_limits.spend("named-duels", f"user-{challenger.pk}")
    rate_limits.spend("duels", f"user-{challenger.pk}")
    now = timezone.now()
    times = {"opens_at": now, "last_start_at": now + LENGTH, "closes_at": now + LENGTH}
    challenge = Challenge(kind=Challenge.Kind.DUEL, hides_scores=True, **times)
    challenges.publish(challenge, replace(like, seed=secret_seed()))
    duel = Duel.objects.create(challenge=challenge, challenger=challenger, opponent=opponent)
    tell_rival(duel, challenger, notice)
    return duel


@transaction.atomic
def accept(user: User, duel_id: str, invite: str = "") -> Duel:
    """Whoever is in it already changes nothing, so its challenger may open their own link."""
    duel = closing.lock(duel_id)
    access.require_invited(duel, user, invite)
    if user == duel.challenger or (user == duel.opponent and duel.is_accepted):
        return duel
    if user != duel.opponent:
        access.require_free_seat(duel)
    access.require_open(duel)
    access.check_player(user)
    access.check_pair(user, duel.challenger)
    duel.opponent, duel.is_accepted = user, True
    duel.save(update_fields=["opponent", "is_accepted"])
    clear(duel.topic, notices.INVITATIONS)
    tell_rival(duel, user, notices.ACCEPTED)
    return duel


@transaction.atomic
def play(user: User, duel_id: str, invite: str = "") -> Game:
    """Their one game, for which they accept the duel if need be."""
    return challenges.start_attempt(user, accept(user, duel_id, invite).challenge_id)[0].game


def admit(challenge: Challenge, user: User, team_game: Game | None) -> None:
    """For `check_attempt`, in place of the checks of ranked play. To start is to accept."""
    if team_game:
        raise Forbidden("no-teams", _("A duel is played alone."))
    access.require_open(accept(user, challenge.duel.pk))


@transaction.atomic
def decline(user: User, duel_id: str) -> Duel:
    duel = _lock_own(user, duel_id)
    if user != duel.opponent:
        raise Forbidden("not-challenged", _("Only whoever was challenged can decline."))
    if _may_call_off(duel):
        closing.call_off(duel, Duel.CalledOff.DECLINED)
        tell_rival(duel, user, notices.DECLINED)
    return closing.read(duel_id)


@transaction.atomic
def cancel(user: User, duel_id: str) -> Duel:
    duel = _lock_own(user, duel_id)
    if user != duel.challenger:
        raise Forbidden("not-challenger", _("Only whoever made a duel can cancel it."))
    if _may_call_off(duel):
        closing.call_off(duel)
    return closing.read(duel_id)


@transaction.atomic
def rematch(user: User, duel_id: str) -> Duel:
    """The first to ask makes it, and the second accepts it."""
    _lock_challenger(user)  # before the duel, as when an account is deleted
    duel = closing.up_to_date(_lock_own(user, duel_id))
    rival = duel.rival_of(user)
    if duel.is_open or not (rival and duel.is_accepted):
        raise Conflict("no-rematch", _("A rematch follows a duel that was accepted and is over."))
    if duel.rematch_id and closing.lock(duel.rematch_id).stands:
        return accept(user, duel.rematch_id)
    duel.rematch = create(user, duel.challenge.setup, rival, notices.REMATCH)
    duel.save(update_fields=["rematch"])
    return duel.rematch


def _lock_challenger(user: User) -> None:
    """So that challenges that are sent together are counted in turn."""
    list(User.objects.select_for_update(no_key=True).filter(pk=user.pk).values_list("pk"))


def _check_not_pestering(challenger: User, opponent: User) -> None:
    untaken = Duel.objects.filter(challenger=challenger, opponent=opponent, is_accepted=False)
    recent = untaken.filter(challenge__opens_at__gt=timezone.now() - REMEMBERED_FOR)
    if (untaken.open() | recent).count() >= MOST_UNANSWERED:
        detail = _(
            "This player has not taken up your last few challenges. "
            "Wait for them, or send a link instead."
        )
        raise Conflict("duels-unanswered", detail)


def _lock_own(user: User, duel_id: str) -> Duel:
    duel = closing.lock(duel_id)
    access.require_invited(duel, user)
    return duel


def _may_call_off(duel: Duel) -> bool:
    """False if that has been done already."""
    if duel.called_off:
        return False
    access.require_open(duel)
    if duel.is_accepted:
        raise Conflict("duel-accepted", _("This duel has been accepted, so it stands."))
    return True

"""Making, joining, changing and ending a club, which is stored as a `League`."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from accounts.personal_data import delete_account
from fiweb.db.bulk import give_way
from fiweb.db.ids import new_id
from fiweb.hooks import call_in_order
from fiweb.http.refusals import BadInput, Conflict, Forbidden, NotFound, Refusal
from leaderboards.clubs import access, news
from leaderboards.models import Club, JoinRequest, Membership
from leaderboards.services import tidy_name

MAX_MEMBERS = 500  # since their leaderboard is ranked afresh for every page
MAX_LEAGUES = 50
MAX_LEAGUE_NAME = 60
MAX_ABOUT = 2000

# Each is called under the club's lock, and the first two may refuse.
JOIN_CHECKS = [  # (user, club), also for whoever makes a club
    "leaderboards.clubs.children.check_joining",
]
BEFORE_DELETION = ["leaderboards.events.club_changes.delete_events"]  # (club)
AFTER_LEAVING = [  # (user, club), also for whoever is removed
    "leaderboards.events.entrants.parting.leave_club_events",
    "leaderboards.clubs.children.after_leaving",
]
AFTER_TURNING_PRIVATE = [  # (club)
    "leaderboards.events.club_changes.unrate_events",
    "leaderboards.events.club_changes.hide_news",
]


@transaction.atomic
def create_league(user: User, name: str, is_private: bool = True) -> Club:
    if user.is_managed:
        raise Forbidden("managed-account", _("An account that a club manages can't run a club."))
    club = Club.objects.create(name=tidy_name(name, MAX_LEAGUE_NAME), is_private=is_private)
    _check_joining(user, club)
    club.memberships.create(user=user, is_organiser=True)
    return club


def league_of(user: User, league_id: str) -> Club:
    """A club to which `user` is no outsider."""
    club = access.clubs_of(user).filter(pk=league_id).first()
    if club is None:
        raise access.no_such_club()
    return club


def named_in(club: Club, name: str) -> User:
    """A member, or someone who has asked to be one."""
    named = User.objects.filter(name_key=name_key(name) if name.isprintable() else "")
    found = named.filter(Q(memberships__league=club) | Q(join_requests__club=club)).first()
    if found is None:
        raise Conflict("not-a-member", _("That player isn't in the club."))
    return found


def invited_to(invite: str) -> Club:
    club = Club.objects.filter(invite=invite.lower()).first()
    if club is None:
        detail = _("This invitation no longer works. Ask the club for a new link.")
        raise NotFound("no-such-invitation", detail)
    return club


@transaction.atomic
def join_league(user: User, invite: str) -> Club:
    """Where the club has children, this only asks."""
    access.lock(invited_to(invite).pk)
    club = invited_to(invite)  # again, since whoever held the lock may have renewed the link
    _join(user, club)
    return club


@transaction.atomic
def join_club(user: User, club_id: str, invite: str = "") -> Membership | JoinRequest:
    """A public club needs no invitation."""
    club = access.lock(club_id)
    if invite.lower() != club.invite:
        access.club_for(user, club_id)
    return _join(user, club)


def withdraw_request(user: User, club_id: str) -> None:
    if not user.join_requests.filter(club=club_id).delete()[0]:
        raise NotFound("not-waiting", _("You are not waiting to join a club at this address."))


@transaction.atomic
def approve(user: User, club_id: str, applicant: User) -> None:
    club = access.lock_organised(user, club_id)
    if club.memberships.filter(user=applicant).exists():
        return
    if not club.join_requests.filter(user=applicant).delete()[0]:
        raise Conflict("not-waiting", _("That player isn't waiting to join."))
    check_room(club)
    club.memberships.create(user=applicant)
    news.approved(applicant, club)


@transaction.atomic
def decline(user: User, club_id: str, applicant: User) -> None:
    access.lock_organised(user, club_id).join_requests.filter(user=applicant).delete()


def check_room(club: Club, newcomers: int = 1) -> None:
    if club.memberships.count() + newcomers > MAX_MEMBERS:
        detail = _("The club is too full: it can have %(limit)d members.") % {"limit": MAX_MEMBERS}
        raise Refusal("league-full", detail)


@transaction.atomic
def leave_league(user: User, league_id: str) -> None:
    league_of(user, league_id)
    if user.managing_club == league_id:
        detail = _("This club manages your account, so you can't leave it. Ask an organiser.")
        raise Forbidden("managed-account", detail)
    take_off_roster(user, access.lock(league_id))


def take_off_roster(user: User, club: Club) -> None:
    """The caller holds the club's lock. The club ends with its last member."""
    successor = heir(user, club)
    if not club.memberships.filter(user=user).delete()[0]:
        return
    if successor:
        club.memberships.filter(user=successor).update(is_organiser=True)
    call_in_order(AFTER_LEAVING, user, club)
    news.left(user, club)
    if not club.memberships.exists():
        _delete(club)


def heir(leaver: User, club: Club) -> User | None:
    """Who becomes organiser if `leaver` is the last. Seniority never brings power over accounts."""
    others = club.memberships.exclude(user=leaver)
    organises = club.memberships.filter(user=leaver, is_organiser=True).exists()
    if not organises or others.organising().exists() or access.managed_accounts(club).exists():
        return None
    senior = others.filter(user__is_active=True, user__managing_club="").first()
    return senior.user if senior else None


@transaction.atomic
def remove_member(user: User, league_id: str, member: User, *, with_account: bool = False) -> None:
    """An account that the club manages has nobody else to look after it, so it can't just go."""
    club = access.lock_organised(user, league_id)
    if not access.managed_accounts(club).filter(pk=member.pk).exists():
        if member != user and club.memberships.filter(user=member).exists():
            take_off_roster(member, club)
            news.removed(member, club)
    elif with_account:
        delete_account(member)
    else:
        detail = _("The club manages the account of %(name)s. Release it first, or delete it.")
        raise Conflict("would-strand", detail % {"name": member.username})


@transaction.atomic
def set_organiser(user: User, club_id: str, member: User, is_organiser: bool) -> None:
    club = access.lock_organised(user, club_id)
    if is_organiser and member.is_managed:
        raise Refusal("managed-account", _("An account that a club manages can't run a club."))
    if not club.memberships.filter(user=member).update(is_organiser=is_organiser):
        raise Conflict("not-a-member", _("That player isn't in the club."))
    if member == user and not club.memberships.organising().exists():
        raise Conflict("last-organiser", _("Make someone else an organiser first."))


def rename_league(user: User, league_id: str, name: str) -> None:
    edit_club(user, league_id, name=name)


@transaction.atomic
def edit_club(
    user: User,
    club_id: str,
    *,
    name: str | None = None,
    about: str | None = None,
    is_private: bool | None = None,
) -> Club:
    """What is left out stays as it is."""
    club = access.lock_organised(user, club_id)
    if name is not None:
        club.name = tidy_name(name, MAX_LEAGUE_NAME)
    if about is not None:
        club.about = _tidy_about(about)
    turns_private = is_private and not club.is_private
    if is_private is not None:
        club.is_private = is_private
    club.save()
    if turns_private:
        call_in_order(AFTER_TURNING_PRIVATE, club)
        news.forget_outsiders(club)
    return club


@transaction.atomic
def renew_invite(user: User, league_id: str) -> None:
    club = access.lock_organised(user, league_id)
    club.invite = new_id()
    club.save(update_fields=["invite"])


def delete_league(user: User, league_id: str, *, with_accounts: bool = False) -> None:
    """One account to a transaction, so that play goes on. The club goes last, and strands none."""
    while not _delete_a_part(user, league_id, with_accounts):
        give_way()


@transaction.atomic
def _delete_a_part(user: User, club_id: str, with_accounts: bool) -> bool:
    """Whether the club is gone."""
    club = access.lock_organised(user, club_id)
    account = access.managed_accounts(club).order_by("pk").first()
    if account is None:
        _delete(club, by=user)
        return True
    if not with_accounts:
        detail = _("The club manages accounts. Release them first, or delete them with it.")
        raise Conflict("would-strand", detail)
    call_in_order(BEFORE_DELETION, club)  # or its events would keep a nameless user for each
    delete_account(account)
    return not Club.objects.filter(pk=club_id).exists()  # it ends with its last member


def _delete(club: Club, by: User | None = None) -> None:
    call_in_order(BEFORE_DELETION, club)
    news.deleting(club, by)
    Club.objects.filter(pk=club.pk).delete()


def _join(user: User, club: Club) -> Membership | JoinRequest:
    if membership := club.memberships.filter(user=user).first():
        return membership
    _check_joining(user, club)
    if access.has_children(club) and not access.is_organiser(user, club.pk):
        return club.join_requests.get_or_create(user=user)[0]
    club.join_requests.filter(user=user).delete()
    news.joined(user, club)
    return club.memberships.create(user=user)


def _check_joining(user: User, club: Club) -> None:
    if user.is_bot:
        raise Forbidden("people-only", _("A bot can't be in a club."))
    call_in_order(JOIN_CHECKS, user, club)
    if user.memberships.count() + user.join_requests.exclude(club=club).count() >= MAX_LEAGUES:
        detail = _("You can be in at most %(limit)d clubs.") % {"limit": MAX_LEAGUES}
        raise Refusal("too-many-leagues", detail)
    check_room(club)


def _tidy_about(text: str) -> str:
    about = "\n".join(text.replace("\0", "").splitlines()).strip()
    if len(about) > MAX_ABOUT:
        detail = _("The text about the club can have at most %(limit)d characters.")
        raise BadInput("bad-about", detail % {"limit": MAX_ABOUT})
    return about


def invitation_title(invite: str) -> str:
    """For a stranger to a closed site."""
    return invited_to(invite).name

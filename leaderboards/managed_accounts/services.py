"""Making managed accounts, renaming them, giving them new passwords, and releasing them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from allauth.mfa.models import Authenticator
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import notices
from accounts.mail import addresses
from accounts.models import ApiToken, User
from accounts.names import NAME_TAKEN, name_key, tidy_name, validate_name
from accounts.sign_in import slip_passwords
from fiweb.http.refusals import BadInput, Conflict, Forbidden
from games.puzzles import mining
from leaderboards.clubs import access, leagues
from leaderboards.events.access import is_director
from leaderboards.events.models import Director
from leaderboards.managed_accounts.name_lists import check_count
from leaderboards.managed_accounts.proposals import Proposal, propose
from leaderboards.models import Club, Membership


@dataclass(frozen=True)
class Slip:
    account: User
    password: str = field(repr=False)


class BadNames(BadInput):
    def __init__(self, proposals: list[Proposal]) -> None:
        super().__init__("bad-names", _("Some names can't be had, so no account was made."))
        self.proposals = proposals


def club_to_fill(user: User, club_id: str) -> Club:
    """The club, if `user` may make accounts in it."""
    club = access.organised_club(user, club_id)
    if not is_director(user):
        detail = _(
            "Only an organiser who is a director can make accounts. Staff appoint directors."
        )
        raise Forbidden("directors-only", detail)
    return club


def make_accounts(
    user: User, club_id: str, names: Sequence[str], *, as_children: bool = True
) -> list[Slip]:
    """All of them, in the order given, or none."""
    club = club_to_fill(user, club_id)
    check_count(len(names))
    leagues.check_room(club, len(names))
    language = get_language()
    alike = {"managing_club": club.pk, "is_child": as_children, "language": language[:2]}
    # The slow part comes before the lock, which on SQLite every move waits for.
    slips = [_new_slip(User(username=name, **alike)) for name in _free_names(club, names)]
    for slip in slips:
        slip.account.derive_name_columns()
    try:
        with transaction.atomic():
            leagues.check_room(access.lock_organised(user, club_id), len(slips))
            made = User.objects.bulk_create(slip.account for slip in slips)
            Membership.objects.bulk_create(Membership(league=club, user=each) for each in made)
    except IntegrityError:  # a name went between checking it and saving it
        _free_names(club, names)
        raise
    return slips


def account_named(user: User, club_id: str, name: str) -> User:
    """One that the club manages. Whether any other exists is not told."""
    accounts = access.managed_accounts(access.organised_club(user, club_id))
    account = accounts.filter(name_key=name_key(name) if name.isprintable() else "").first()
    if account is None:
        raise _not_managed()
    return account


def unused_accounts(club: Club) -> QuerySet[User]:
    return access.managed_accounts(club).filter(last_login=None).order_by("search_key")


def reset_passwords(user: User, club_id: str, accounts: Sequence[User]) -> list[Slip]:
    """Their sessions end with the old password, and their tokens and their bots' are revoked."""
    access.organised_club(user, club_id)
    slips = [_new_slip(account) for account in accounts]
    with transaction.atomic():
        _lock_managed(user, club_id, accounts)
        User.objects.bulk_update(accounts, ["password"])
        _revoke_tokens(accounts)
        Authenticator.objects.filter(user__in=accounts).delete()
        notices.tell_of_new_slips(accounts)
    return slips


def rename(user: User, club_id: str, account: User, name: str) -> User:
    """It keeps its password and its sessions."""
    try:
        with transaction.atomic():
            _lock_managed(user, club_id, [account])
            renamed = User.objects.get(pk=account.pk)
            renamed.username = tidy_name(name)
            validate_name(renamed.username)
            renamed.validate_name_is_free()
            renamed.save(update_fields=["username"])
    except ValidationError as error:
        raise BadInput(error.code or "bad-name", error.messages[0]) from None
    except IntegrityError:  # the name went between checking it and saving it
        raise BadInput("name-taken", str(NAME_TAKEN)) from None
    return renamed


@transaction.atomic
def release(user: User, club_id: str, account: User, email: str) -> None:
    """It stays a member, and must replace its slip. Child mode ends, as nobody could end it."""
    _lock_managed(user, club_id, [account])
    try:
        validate_email(email := email.strip())
    except ValidationError:
        raise BadInput("bad-email", _("That is not an e-mail address.")) from None
    try:
        addresses.validate_email_for(account, email)
    except ValidationError as error:
        raise Conflict(error.code or "bad-email", error.messages[0]) from None
    _set_free(account)
    addresses.change_email(account, email)


def release_if_promoted(instance: User | Director, raw: bool = False, **kwargs: Any) -> None:
    """After a save. Whoever can set someone's password can become them."""
    if raw:
        return
    if isinstance(instance, Director):
        if instance.user.is_managed:
            _set_free(instance.user)
    elif _is_staff_known_to_organisers(instance):
        instance.set_unusable_password()  # which ends its sessions
        _set_free(instance, "password")
        _revoke_tokens([instance])


def _is_staff_known_to_organisers(user: User) -> bool:
    """They have seen its slip, also if they have released it since."""
    return (user.is_staff or user.is_superuser) and (user.is_managed or user.has_slip_password)


def _revoke_tokens(accounts: Sequence[User]) -> None:
    ApiToken.objects.filter(user__in=accounts).delete()
    ApiToken.objects.filter(user__owner__in=accounts).delete()


def _set_free(account: User, *also_changed: str) -> None:
    mining.withdraw_games_of(account)
    account.managing_club, account.is_child = "", False
    account.save(update_fields=["managing_club", "is_child", *also_changed])


def _free_names(club: Club, names: Sequence[str]) -> list[str]:
    proposals = propose(club, dict(enumerate(names, start=1)))
    if any(each.error for each in proposals):
        raise BadNames(proposals)
    return [each.name for each in proposals]


def _new_slip(account: User) -> Slip:
    password = slip_passwords.new_password(get_language())
    account.password = slip_passwords.hashed(password)
    return Slip(account, password)


def _lock_managed(user: User, club_id: str, accounts: Sequence[User]) -> None:
    managed = access.managed_accounts(access.lock_organised(user, club_id))
    wanted = managed.filter(pk__in=[account.pk for account in accounts])
    if len(wanted.select_for_update(no_key=True, of=["self"]).values("pk")) != len(accounts):
        raise _not_managed()


def _not_managed() -> Forbidden:
    return Forbidden("not-managed", _("This club manages no account of that name."))

"""Suspending an account, and lifting that. `accounts.suspension` keeps its holder out."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from accounts.operating.services import require_admin
from fiweb.http.refusals import BadInput, Conflict, Forbidden, NotFound
from fiweb.live import hang_up_on
from games.multiplayer.suspensions import leave_tables
from leaderboards.events.access import lock
from leaderboards.events.desk import audit
from leaderboards.events.entrants import entries, rosters
from leaderboards.events.models import Action, Event, Member

LONGEST = timedelta(days=3650)


def suspended() -> QuerySet[User]:
    return User.objects.filter(suspended_until__gt=timezone.now()).order_by("suspended_until", "pk")


def find_person(staff: User, name: str) -> User:
    """Someone whom `staff` may suspend."""
    user = User.objects.filter(name_key=name_key(name)).first()
    if user and user.owner:
        detail = _("%(bot)s is a bot. Suspend its owner, %(name)s.")
        raise BadInput("is-a-bot", detail % {"bot": user.username, "name": user.owner.username})
    if user is None or user.kind != User.Kind.PERSON:
        raise BadInput("no-such-player", _("No player is called “%(name)s”.") % {"name": name})
    _require_rank(staff, user)
    return user


@transaction.atomic
def suspend(staff: User, user_id: int, reason: str, length: timedelta) -> User:
    """From now. It takes the place of a suspension that is running."""
    user, reason = _lock_person(staff, user_id), audit.require_reason(reason)
    if not timedelta(0) < length <= LONGEST:
        raise BadInput("bad-length", _("A suspension lasts from an hour to ten years."))
    user.suspended_until, user.suspension_reason = timezone.now() + length, reason
    user.save(update_fields=["suspended_until", "suspension_reason"])
    _withdraw(user)
    leave_tables(user)
    hang_up_on([str(pk) for pk in (user.pk, *user.bots.values_list("pk", flat=True))])
    ends_at = user.suspended_until
    audit.note(staff, None, Action.SUSPEND, subject=user, reason=reason, ends_at=ends_at)
    return user


@transaction.atomic
def lift(staff: User, user_id: int) -> User:
    user = _lock_person(staff, user_id)
    if not user.is_suspended:
        detail = _("%(name)s is not suspended.") % {"name": user.username}
        raise Conflict("not-suspended", detail)
    user.suspended_until, user.suspension_reason = None, ""
    user.save(update_fields=["suspended_until", "suspension_reason"])
    audit.note(staff, None, Action.LIFT, subject=user)
    return user


def _lock_person(staff: User, user_id: int) -> User:
    require_admin(staff)
    people = User.objects.select_for_update(no_key=True).filter(kind=User.Kind.PERSON)
    if (user := people.filter(pk=user_id).first()) is None:
        raise NotFound("no-such-player", _("There is no such player."))
    _require_rank(staff, user)
    return user


def _require_rank(staff: User, user: User) -> None:
    if user == staff:
        raise Forbidden("own-account", _("You can't suspend yourself."))
    if user.is_superuser:
        raise Forbidden("superuser", _("A superuser can't be suspended."))
    if user.is_staff and not staff.is_superuser:
        raise Forbidden("outranked", _("Only a superuser can suspend staff, or lift that."))


def _withdraw(user: User) -> None:
    """From each event that they would miss some of. A season waits for nobody, so they stay."""
    missed = user.event_entries.filter(
        event__status__in=(Event.Status.DRAFT, Event.Status.PUBLISHED),
        event__opens_at__lt=user.suspended_until,
    ).exclude(event__format=Event.Format.SEASON)
    for event_id in list(missed.order_by("event_id").values_list("event", flat=True)):
        event = lock(event_id)
        member = Member.objects.filter(event=event, user=user).first()
        if member is None or event.is_over:
            continue
        if member.entrant.members.count() == 1:
            entries.take_out(event, member.entrant)
        elif not rosters.counts_for_team(member):
            rosters.drop(member)

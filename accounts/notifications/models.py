import logging
from collections.abc import Iterable
from functools import cached_property
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import child_mode, names
from accounts.models import User
from accounts.notifications.notice import NOTICES, Kind
from fiweb.db.ids import ID_LENGTH, new_id

logger = logging.getLogger(__name__)

PLAYERS = "players"  # among a row's values: user ids, which its sentence gets as `teammates`


class Channel(models.TextChoices):
    BELL = "bell", _("Bell")
    MAIL = "mail", _("Mail")
    PUSH = "push", _("Push")


class NotificationQuerySet(models.QuerySet["Notification"]):
    def unread(self) -> Self:
        return self.filter(Q(expires_at=None) | Q(expires_at__gt=timezone.now()), read_at=None)


class Notification(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="notifications", db_index=False)
    kind = models.CharField(max_length=20, choices=Kind)
    notice = models.CharField(max_length=40)
    values = models.JSONField(default=dict)
    actor = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    url = models.CharField(max_length=300)  # a path on this site
    # Such as "game:ID". What happens to that thing clears its notifications.
    about = models.CharField(max_length=80)
    # Tells apart the times that one notice is sent about one thing, such as a game's turns.
    occasion = models.CharField(max_length=80, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)  # from then on it counts as read
    # Pending work: when each channel is to look at it next. Empty once that is over.
    mail_due_at = models.DateTimeField(null=True)
    push_due_at = models.DateTimeField(null=True)

    objects = NotificationQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["about", "notice", "occasion", "user"], name="told_once"
            )
        ]
        indexes = [
            models.Index(fields=["user", "-created_at"], name="notification_inbox"),
            models.Index(
                fields=["user", "-created_at"],
                condition=Q(read_at=None),
                name="notification_unread",
            ),
            models.Index(
                fields=["mail_due_at"],
                condition=Q(mail_due_at__isnull=False),
                name="notification_mail_due",
            ),
            models.Index(
                fields=["push_due_at"],
                condition=Q(push_due_at__isnull=False),
                name="notification_push_due",
            ),
        ]

    def __str__(self) -> str:
        return f"Notification {self.pk}"

    @property
    def is_read(self) -> bool:
        return bool(self.read_at or (self.expires_at and self.expires_at <= timezone.now()))

    @property
    def text(self) -> str:
        """In the active language. A row can outlive its notice, or lack what that now needs."""
        name = self._name_of(self.actor) if self.actor else ""
        values = {**self.values, "name": name, "teammates": [*map(self._name_of, self.teammates)]}
        try:
            return NOTICES[self.notice].worded(values)
        except (LookupError, TypeError, ValueError) as error:
            logger.warning("Could not word the notice %s: %r", self.notice, error)
            return str(self.get_kind_display())

    @cached_property
    def teammates(self) -> list[User]:
        return find_teammates([self])[0].teammates

    def _name_of(self, player: User) -> str:
        """As its addressee may read it. Mail and push have no request to say who the reader is."""
        if player.is_guest:
            return player.shown_name
        club = player.child_club
        is_known = not club or child_mode.is_in_club(self.user, club)
        return names.shown_name(player.username if is_known else names.HIDDEN_NAME)


def find_teammates(rows: Iterable[Notification]) -> list[Notification]:
    """The rows, with the teammates of them all read in one query at most."""
    ids = {row: [pk for pk in row.values.get(PLAYERS, ()) if pk != row.user_id] for row in rows}
    found = User.objects.in_bulk({pk for each in ids.values() for pk in each})
    for row, each in ids.items():
        row.teammates = [found[pk] for pk in each if pk in found]
    return list(ids)


class Choice(models.Model):
    """Read and write these through `choices`, which knows the defaults."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    channel = models.CharField(max_length=4, choices=Channel)
    kind = models.CharField(max_length=20, choices=Kind)
    is_on = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "channel", "kind"], name="chosen_once")
        ]

    def __str__(self) -> str:
        return f"Choice {self.pk}"


class Addressee(models.Model):
    """What it takes to write to someone who is not there. See `addressees`."""

    LONGEST_SITE = 300

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="addressee")
    site = models.CharField(max_length=LONGEST_SITE, blank=True)  # as they last reached it
    language = models.CharField(max_length=8, blank=True)  # of their browser
    mailed_at = models.DateTimeField(null=True)  # security apart

    def __str__(self) -> str:
        return f"Addressee {self.pk}"


class Letter(models.Model):
    """A mail that the mail server has not taken yet. It is worded anew for each try."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    address = models.EmailField()
    notification_ids = models.JSONField(default=list)
    is_security = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    tries = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)  # also ends a try's lease

    def __str__(self) -> str:
        return f"Letter {self.pk}"

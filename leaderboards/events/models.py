"""Events, their rounds and their entrants. Standings are derived from the boards' attempts."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts import child_mode
from accounts.names import shown_name
from fiweb.db.ids import ID_LENGTH, new_id
from leaderboards.events.audit_log import Action as Action
from leaderboards.events.audit_log import LogEntry as LogEntry
from leaderboards.events.codes import LENGTH as CODE_LENGTH
from leaderboards.events.codes import new_code
from leaderboards.models import Challenge, Club

USER = settings.AUTH_USER_MODEL
# The times that version 0.2.0 gave a waiting board, kept for programs that import them.
PARKED_OPEN, PARKED_CLOSE = datetime(9000, 1, 1, tzinfo=UTC), datetime(9000, 1, 2, tzinfo=UTC)
# The columns of an event and its rounds from which its calendar entry is made.
ON_CALENDARS = {
    "title", "description", "status", "opens_at", "closes_at", "round_length", "round_count",
    "break_minutes",
}  # fmt: skip


class Director(models.Model):
    """Someone whom staff allow to create events."""

    user = models.OneToOneField(USER, models.CASCADE, related_name="directorship")
    appointed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.user)


class Event(models.Model):
    class Format(models.TextChoices):
        DUPLICATE = "duplicate", pgettext_lazy("event format", "Duplicate")
        SWISS = "swiss", pgettext_lazy("event format", "Swiss")
        KNOCKOUT = "knockout", pgettext_lazy("event format", "Knockout")
        SEASON = "season", pgettext_lazy("event format", "Season")

    class Status(models.TextChoices):
        DRAFT = "draft"
        PUBLISHED = "published"  # to come, or running
        FINISHED = "finished"
        CANCELLED = "cancelled"

    class Cut(models.TextChoices):
        """Why an event had fewer rounds than planned."""

        TOO_FEW = "too-few", gettext_lazy("The event ended early: too few entrants were left.")
        # Only in events that version 0.2.0 or an earlier one ended.
        NO_PAIRINGS = (
            "no-pairings",
            gettext_lazy("The event ended early: another round would have repeated a pairing."),
        )

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    title = models.CharField(max_length=80)
    description = models.TextField(blank=True)
    format = models.CharField(max_length=10, choices=Format)
    director = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="directed_events")
    # It is as private as its club, so it must never just lose it.
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="events")
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT, db_index=True)

    opens_at = models.DateTimeField()
    time_zone = models.CharField(max_length=64, default="UTC")  # in which it is dated and repeats
    # How much later than its series' usual time it starts, because the clocks skipped that time.
    clock_skip = models.DurationField(default=timedelta)
    round_length = models.DurationField()
    round_count = models.PositiveSmallIntegerField(default=1)  # a knockout's follows from its field
    break_minutes = models.PositiveSmallIntegerField(default=0)
    moves_on_early = models.BooleanField(default=False)  # once everyone has finished

    capacity = models.PositiveIntegerField(null=True, blank=True)
    team_size = models.PositiveSmallIntegerField(default=1)  # at most, with substitutes; 1: solo
    invitation_only = models.BooleanField(default=False)
    invite = models.CharField(max_length=ID_LENGTH, default=new_id, editable=False)
    join_code = models.CharField(
        max_length=CODE_LENGTH, null=True, blank=True, unique=True, editable=False
    )
    # Its club's whole roster is entered, and so in each later event of its series.
    enters_members = models.BooleanField(default=False, db_default=False)
    check_in_minutes = models.PositiveSmallIntegerField(default=0)  # 0: no check-in
    live_scores = models.BooleanField(default=False)
    rated = models.BooleanField(default=True)

    repeat_days = models.PositiveSmallIntegerField(default=0)  # 0: once
    follows = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="sequel"
    )
    season = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="legs")
    # For a season:
    counts_dailies = models.BooleanField(default=False)
    best_of = models.PositiveSmallIntegerField(default=1)

    paused_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    cut_short = models.CharField(max_length=12, choices=Cut, blank=True)
    places_are_stale = models.BooleanField(default=False)
    # New after every write to the event or to what it holds, so that its standings can be kept.
    edition = models.CharField(max_length=ID_LENGTH, blank=True, editable=False)
    revision = models.PositiveIntegerField(default=0, editable=False)  # iCalendar's SEQUENCE

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=Q(places_are_stale=True), name="event_stale")
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        is_new = self._state.adding
        if is_new and not self.join_code:
            self.join_code = unused_code()
        super().save(*args, **kwargs)
        if not is_new:
            _revise(self.pk, kwargs.get("update_fields"))

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.id])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def day(self) -> date:
        """Of its start, where it is held."""
        return self.opens_at.astimezone(self.zone).date()

    @property
    def last_day(self) -> date | None:
        return self.ended_at.astimezone(self.zone).date() if self.ended_at else None

    @property
    def is_draft(self) -> bool:
        return self.status == self.Status.DRAFT

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    @property
    def has_started(self) -> bool:
        return not self.is_draft and self.opens_at <= timezone.now()

    @property
    def is_running(self) -> bool:
        return self.has_started and not self.is_over

    @property
    def is_paired(self) -> bool:
        return self.format in (self.Format.SWISS, self.Format.KNOCKOUT)

    @property
    def has_teams(self) -> bool:
        return self.team_size > 1

    @property
    def is_season(self) -> bool:
        return self.format == self.Format.SEASON

    @property
    def check_in_opens_at(self) -> datetime:
        return self.opens_at - timedelta(minutes=self.check_in_minutes)

    @property
    def check_in_has_opened(self) -> bool:
        return self.check_in_opens_at <= timezone.now()

    @property
    def time_paused(self) -> timedelta:
        """What a resume would add to the clock now."""
        return timezone.now() - self.paused_at if self.paused_at else timedelta()

    def current_round(self) -> "Round":
        """Every event has a first round, and gets the next when one closes."""
        return self.rounds.latest("number")


def unused_code() -> str:
    while Event.objects.filter(join_code=(code := new_code())).exists():
        pass
    return code


class Round(models.Model):
    """A duplicate or a season is one round. `opened_at` and `closed_at` say what has been done."""

    event = models.ForeignKey(Event, models.CASCADE, "rounds", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 1
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    opened_at = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    bots_due_at = models.DateTimeField(null=True, blank=True)
    # When to tell its entrants next that it is coming, or that check-in has opened.
    notices_due_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round_each")]
        indexes = [
            models.Index(
                fields=["notices_due_at"],
                condition=Q(notices_due_at__isnull=False),
                name="round_notices_due",
            )
        ]

    def __str__(self) -> str:
        return _("Round %(number)d") % {"number": self.number}

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        _revise(self.event_id, kwargs.get("update_fields"))


def _revise(event_id: str, saved: Iterable[str] | None) -> None:
    """A calendar keeps what it has of an event until the revision rises."""
    if saved is None or not ON_CALENDARS.isdisjoint(saved):
        Event.objects.filter(pk=event_id).update(revision=F("revision") + 1)


class Board(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, "boards")
    number = models.PositiveSmallIntegerField()  # from 1, through the whole event
    challenge = models.OneToOneField(Challenge, models.CASCADE, related_name="board")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return _("Board %(number)d") % {"number": self.number}

    @property
    def is_parked(self) -> bool:
        """Whether it is waiting or paused."""
        return not self.challenge.clock_is_running

    def expected_times(self) -> tuple[datetime, datetime] | None:
        """When it will open and close, if any pause ends now. None if it never will."""
        round, event = self.round, self.round.event
        if event.is_over:
            return None
        if self.challenge.has_opened:
            return self.challenge.opens_at, round.closes_at + event.time_paused
        opens_at = max(round.opens_at + event.time_paused, timezone.now())
        return opens_at, opens_at + event.round_length


class EntrantQuerySet(models.QuerySet["Entrant"]):
    def playing(self) -> "EntrantQuerySet":
        return self.filter(status=Entrant.Status.ENTERED, disqualified=False)


class Entrant(models.Model):
    class Status(models.TextChoices):
        ENTERED = "entered"
        WAITING = "waiting"
        WITHDRAWN = "withdrawn"

    event = models.ForeignKey(Event, models.CASCADE, "entrants")
    name = models.CharField(max_length=60, blank=True)  # blank once its accounts are deleted
    # If a child plays in it, only this club sees its name: a team's may hold its players'.
    child_club = models.CharField(
        max_length=ID_LENGTH, blank=True, default="", db_default="", editable=False
    )
    is_bot = models.BooleanField(default=False)
    invite = models.CharField(max_length=ID_LENGTH, blank=True, editable=False)  # a team's
    status = models.CharField(max_length=10, choices=Status, default=Status.ENTERED)
    joined_at = models.DateTimeField(default=timezone.now)  # the order of the waiting list
    checked_in = models.BooleanField(default=False)
    disqualified = models.BooleanField(default=False)
    seeding = models.PositiveIntegerField(null=True, blank=True)  # 1 is the favourite
    # The half points of a bye that the director has given for the next round to be paired.
    next_bye_halves = models.PositiveSmallIntegerField(null=True, blank=True)
    # Derived when the event ends. Empty for a bot, the disqualified and those who never played.
    place = models.PositiveIntegerField(null=True, blank=True)

    objects = EntrantQuerySet.as_manager()

    class Meta:
        ordering = ["joined_at", "id"]

    def __str__(self) -> str:
        return shown_name(self.visible_name) or _("Former player")

    @property
    def visible_name(self) -> str:
        return self.name and child_mode.name_or_stand_in(self.name, self.child_club)

    @property
    def is_hidden(self) -> bool:
        return not child_mode.reader_knows(self.child_club)

    @property
    def is_team(self) -> bool:
        return bool(self.invite)

    @property
    def roster(self) -> list[str]:
        return list(self.members.order_by("pk").values_list("user__username", flat=True))

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ENTERED and not self.disqualified


class Member(models.Model):
    entrant = models.ForeignKey(Entrant, models.CASCADE, "members")
    event = models.ForeignKey(Event, models.CASCADE, "members", db_index=False)
    user = models.ForeignKey(USER, models.CASCADE, "event_entries")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "user"], name="one_entry_each")]

    def __str__(self) -> str:
        return f"{self.user} for {self.entrant}"


class Removal(models.Model):
    """The director took this player out. No invitation lets them back in; the director can."""

    event = models.ForeignKey(Event, models.CASCADE, "removals", db_index=False)
    user = models.ForeignKey(USER, models.CASCADE, "event_removals")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "user"], name="one_removal_each")]

    def __str__(self) -> str:
        return f"{self.user} from {self.event}"


class Match(models.Model):
    """`first` is the better seeded. Without a `second`, it is a bye."""

    round = models.ForeignKey(Round, models.CASCADE, "matches", db_index=False)
    slot = models.PositiveIntegerField()  # from 0; in a bracket, 0 and 1 feed the next round's 0
    first = models.ForeignKey(Entrant, models.CASCADE, "+")
    second = models.ForeignKey(Entrant, models.CASCADE, "+", null=True, blank=True)
    is_repeat = models.BooleanField(default=False)  # these two met in an earlier round of a Swiss
    is_changed = models.BooleanField(default=False, db_default=False)  # by the director
    # The half points of a bye that the director gave. One that the pairing gave has none.
    bye_halves = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["slot"]
        constraints = [models.UniqueConstraint(fields=["round", "slot"], name="one_match_a_slot")]

    def __str__(self) -> str:
        return f"{self.first} v {self.second}"


class Announcement(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, "announcements")
    text = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text


class Call(models.Model):
    """An entrant wants the director, or with `asks_entry`, a latecomer wants to be let in."""

    event = models.ForeignKey(Event, models.CASCADE, "calls")
    user = models.ForeignKey(USER, models.CASCADE, "event_calls")
    note = models.TextField(blank=True)
    asks_entry = models.BooleanField(default=False)
    team = models.CharField(max_length=60, blank=True)  # a latecomer's
    joins_team = models.BooleanField(default=False)  # by its link, and doesn't found it
    made_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True, blank=True)
    was_declined = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["event", "user", "asks_entry"],
                condition=Q(answered_at=None),
                name="one_open_call_each",
            )
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.event}"

"""Everything here is derived from results, and only `leaderboards.ratings.ledger` writes it."""

from datetime import date

from django.conf import settings
from django.db import models
from django.db.models import F, Q

from games.rating_method import Skill
from leaderboards.events.models import Event
from leaderboards.models import Challenge

USER = settings.AUTH_USER_MODEL


class ContestQuerySet(models.QuerySet["Contest"]):
    def pending(self) -> "ContestQuerySet":
        return self.filter(rated__lt=F("wanted"))

    owed = pending  # its name in release 0.2.0

    def want(self) -> int:
        return self.update(wanted=F("wanted") + 1, written_to=0)


class Contest(models.Model):
    """A daily or an event. Its rating is pending while `rated` is below `wanted`."""

    # Its end and then its id, in digits alone, so that every database sorts them alike.
    key = models.CharField(primary_key=True, max_length=80)
    ended_at = models.DateTimeField()
    daily = models.ForeignKey(Challenge, models.SET_NULL, "+", null=True, blank=True)
    event = models.ForeignKey(Event, models.SET_NULL, "+", null=True, blank=True)
    wanted = models.PositiveIntegerField(default=0)
    rated = models.PositiveIntegerField(default=0)
    size = models.PositiveIntegerField(default=0)
    digest = models.CharField(max_length=64, blank=True)  # of its rating changes
    # The last user whose change has been stored since it was wanted, so that work can resume.
    written_to = models.BigIntegerField(default=0)

    objects = ContestQuerySet.as_manager()

    class Meta:
        ordering = ["key"]
        indexes = [
            models.Index(fields=["key"], condition=Q(rated__lt=F("wanted")), name="contest_owed")
        ]

    def __str__(self) -> str:
        return str(self.daily or self.event or "")

    @property
    def day(self) -> date:
        if self.event:
            return self.ended_at.astimezone(self.event.zone).date()
        return (self.daily.opens_at if self.daily else self.ended_at).date()


class RatingChange(models.Model):
    """A player's skill after one contest."""

    contest = models.ForeignKey(Contest, models.CASCADE, "changes")
    user = models.ForeignKey(USER, models.CASCADE, "rating_changes", db_index=False)
    place = models.PositiveIntegerField()
    mean = models.FloatField()
    deviation = models.FloatField()
    gain = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "contest"], name="one_change_each")]

    def __str__(self) -> str:
        return f"{self.gain:+} for {self.user}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mean, self.deviation)


class Rating(models.Model):
    """A player's latest skill, as it is shown."""

    user = models.OneToOneField(USER, models.CASCADE, primary_key=True, related_name="rating")
    value = models.IntegerField()
    margin = models.PositiveIntegerField()
    is_provisional = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["-value", "user"], name="rating_best_first")]

    def __str__(self) -> str:
        return f"{self.value} ± {self.margin}"


class Ladder(models.Model):
    """The one row that writers lock. Ranks come from its counts, so no rating stores a rank."""

    # For each rating: its value, how many established players have it, and how many provisional.
    counts = models.JSONField(default=list)

    def __str__(self) -> str:
        return "ladder"

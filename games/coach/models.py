from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.coach.decisions import Verdict
from games.models import Game

UNUSUAL_WAIT = timedelta(seconds=20)


class Job(models.Model):
    """Something that a person has asked a worker for."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        WARMING_UP = "warming-up"  # until the search is compiled; a hint has mate's plan meanwhile
        DONE = "done"
        FAILED = "failed"
        UNASKED = "unasked"  # a review that gets only the time that nobody is waiting for

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    asked_at = models.DateTimeField(default=timezone.now)
    queued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def is_slow(self) -> bool:
        return timezone.now() - self.asked_at > UNUSUAL_WAIT

    @property
    def is_pending(self) -> bool:
        return self.status in PENDING


PENDING = (Job.Status.QUEUED, Job.Status.WARMING_UP)


class Hint(Job):
    game = models.ForeignKey(Game, models.CASCADE, related_name="hints", db_index=False)
    version = models.PositiveIntegerField()
    played = models.JSONField()  # the game's moves when it was asked: an undo can change them
    plan = models.JSONField(default=list)
    chance = models.FloatField(null=True)  # empty if `mate` stood in
    points = models.IntegerField(null=True)  # the expected score, likewise

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "version"], name="one_hint_a_version")
        ]

    def __str__(self) -> str:
        return f"Hint for version {self.version} of {self.game_id}"


class Review(Job):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    decisions = models.PositiveSmallIntegerField()
    verdicts = models.JSONField(default=list)  # see games.coach.decisions.Verdict
    # Both are set when it is done, unless its verdicts are in chances.
    accuracy = models.FloatField(null=True)
    final_points = models.IntegerField(null=True)  # the score, or what was still to be expected

    def __str__(self) -> str:
        return f"Review of {self.game_id}"

    @property
    def judged(self) -> list[Verdict]:
        return [Verdict(**stored) for stored in self.verdicts]

    @property
    def is_in_chances(self) -> bool:
        """Version 0.2.0 and earlier judged by the chance of escape alone."""
        return bool(self.verdicts) and not Verdict(**self.verdicts[0]).in_points

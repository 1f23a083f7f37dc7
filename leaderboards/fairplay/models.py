from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy

from leaderboards.models import Attempt, Challenge

LONGEST_ODDS = 9  # digits


class Screening(models.Model):
    """How far the look at a closed challenge's games has come."""

    challenge = models.OneToOneField(Challenge, models.CASCADE, primary_key=True)
    # The ids of the attempts to examine, best first. Empty until the games have been compared.
    attempt_ids = models.JSONField(null=True, blank=True)
    # They are gone through twice, the second time with the compiled search.
    examined = models.PositiveIntegerField(default=0)
    is_done = models.BooleanField(default=False)
    queued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["challenge"], condition=Q(is_done=False), name="screening_owed")
        ]

    def __str__(self) -> str:
        return str(self.challenge)


class Measurement(models.Model):
    """A game's close calls, kept so that the search looks at each game once."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="+")
    close_calls = models.JSONField(default=list)
    asked = models.PositiveSmallIntegerField(default=0)  # each turn is put to each captain
    is_done = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.attempt)


class Flag(models.Model):
    """Something for a person to look at. It changes no result."""

    class Kind(models.TextChoices):
        FORESIGHT = "foresight", gettext_lazy("Anticipates unseen cards")
        LIKENESS = "likeness", gettext_lazy("Nearly the same as another game")
        AGREEMENT = "agreement", gettext_lazy("Plays like a bot")

    attempt = models.ForeignKey(Attempt, models.CASCADE, "flags", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    figures = models.JSONField()
    # The game that it is like, or the player's earlier games that add to the evidence.
    others = models.ManyToManyField(Attempt, related_name="+", blank=True)
    raised_at = models.DateTimeField(default=timezone.now)
    dismissed_at = models.DateTimeField(null=True, blank=True)
    dismissed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True, blank=True
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attempt", "kind"], name="one_flag_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind}: {self.attempt}"

    @property
    def odds(self) -> int:
        """For foresight: a round figure, of which luck has less than one chance."""
        return 10 ** min(int(self.figures["evidence"]), LONGEST_ODDS)

from datetime import UTC, datetime, time, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.engine import Difficulty, Setup
from games.engine.chance import commitment
from games.models import Game

USER = settings.AUTH_USER_MODEL
ISLANDS = [(difficulty, size) for difficulty in Difficulty for size in (2, 3, 4)] * 2


class Week(models.Model):
    """The islands that every bot plays, all dealt from one seed that is secret until the close."""

    monday = models.DateField(primary_key=True)
    seed = models.CharField(max_length=64, editable=False)

    def __str__(self) -> str:
        return self.monday.isoformat()

    @property
    def closes_at(self) -> datetime:
        return datetime.combine(self.monday + timedelta(7), time.min, UTC)

    @property
    def has_closed(self) -> bool:
        return self.closes_at <= timezone.now()

    @property
    def open_seed(self) -> str | None:
        return self.seed if self.has_closed else None

    @property
    def commitment(self) -> str:
        return commitment(self.seed)

    def setup(self, number: int) -> Setup:
        """Island `number`, from 1."""
        difficulty, size = ISLANDS[number - 1]
        return Setup.parse(f"{self.seed}-{number}", difficulty, players=size)


class Entry(models.Model):
    """An owner enters one bot a week, since a second would know the first one's cards."""

    week = models.ForeignKey(Week, models.CASCADE, "entries", db_index=False)
    owner = models.ForeignKey(USER, models.CASCADE, "+")  # a house bot is its own owner
    bot = models.ForeignKey(USER, models.CASCADE, "ladder_entries")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["week", "owner"], name="one_bot_a_week")]

    def __str__(self) -> str:
        return f"{self.bot} in {self.week}"


class Run(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, "runs", db_index=False)
    number = models.PositiveSmallIntegerField()
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["entry", "number"], name="one_run_an_island")
        ]

    def __str__(self) -> str:
        return f"Island {self.number} of {self.entry}"

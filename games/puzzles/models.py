from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from fiweb.db.ids import ID_LENGTH, new_id
from games.bots.puzzles.lines import Line, read_line
from games.bots.puzzles.themes import Theme
from games.engine import Position, position_from_json
from games.models import Game
from games.rating_method import NEWCOMER, Skill

USER = settings.AUTH_USER_MODEL


class Rated(models.Model):
    rating = models.FloatField(default=NEWCOMER.mean)
    deviation = models.FloatField(default=NEWCOMER.deviation)

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.rating, self.deviation)


class Mistake(models.Model):
    """A mistake from someone's own review, which they have asked to play again."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        READY = "ready"
        DROPPED = "dropped"  # it makes no fair puzzle

    user = models.ForeignKey(USER, models.CASCADE, related_name="+", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    at = models.PositiveIntegerField()  # how many moves came before it
    turn = models.PositiveSmallIntegerField()
    cost = models.PositiveIntegerField()
    status = models.CharField(max_length=7, choices=Status, default=Status.QUEUED, db_index=True)
    queued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "at"], name="one_mistake_a_place")
        ]

    def __str__(self) -> str:
        return f"Mistake after move {self.at} of {self.game_id}"


class Puzzle(Rated):
    """It holds a position and no seed. `games.puzzles.access` says who may see it."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    facts = models.JSONField()
    lines = models.JSONField()  # one for each accepted result, the best first
    theme_names = models.CharField(max_length=120)  # with a space on either side of each

    # Of one that came with fiweb: the digest of the last file that had it.
    edition = models.CharField(max_length=ID_LENGTH, blank=True)
    # Of one that was mined: its game, and the commitment to that game's seed. Neither is shown.
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    island = models.CharField(max_length=64, blank=True)
    # Of one that is private.
    mistake = models.OneToOneField(Mistake, models.CASCADE, null=True, related_name="puzzle")

    class Meta:
        indexes = [
            models.Index(fields=["rating"], name="puzzle_by_rating"),
            models.Index(fields=["edition"], name="puzzle_by_edition"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.id])

    @cached_property
    def position(self) -> Position:
        return position_from_json(self.facts)

    @cached_property
    def solutions(self) -> list[Line]:
        return [read_line(text) for text in self.lines]

    @property
    def themes(self) -> list[Theme]:
        return [Theme(name) for name in self.theme_names.split()]


class DailyPuzzle(models.Model):
    day = models.DateField(primary_key=True)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="days")

    def __str__(self) -> str:
        return f"Puzzle of {self.day}"


class Solver(Rated):
    user = models.OneToOneField(USER, models.CASCADE, primary_key=True, related_name="+")
    rated_at = models.DateTimeField(null=True)
    run = models.PositiveIntegerField(default=0)  # solved in a row, each at the first attempt
    best_run = models.PositiveIntegerField(default=0)
    lessons = models.JSONField(default=list)  # the roles of those that are done

    def __str__(self) -> str:
        return f"Solver {self.user_id}"


class PuzzleAttempt(models.Model):
    """Someone's first attempt. A later one changes only `ever_solved` and `last_at`."""

    user = models.ForeignKey(USER, models.CASCADE, related_name="+", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    line = models.TextField(null=True)  # noqa: DJ001  None if they asked for the solution
    solved = models.BooleanField()
    rating_change = models.SmallIntegerField(null=True)  # None on a private puzzle
    made_at = models.DateTimeField(default=timezone.now)
    ever_solved = models.BooleanField()
    last_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_first_attempt")]

    def __str__(self) -> str:
        return f"Attempt at {self.puzzle_id}"


class MinedGame(models.Model):
    """How far the slow worker has got with looking for puzzles in a game."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    next_turn = models.PositiveSmallIntegerField(null=True, default=1)  # None once it is done
    begun_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Mining of {self.game_id}"

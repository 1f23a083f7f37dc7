"""A stored game. Only `games.services` writes these."""

from datetime import datetime
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from fiweb.ids import ID_LENGTH, new_id
from games import engine
from games.engine.chance import MAX_SEED_LENGTH
from games.engine.pieces import RULES_VERSION
from games.engine.serial import state_from_json


class StoredSetup(models.Model):
    """The columns that fix an island. The seed may be secret: never show it unchecked."""

    rules = models.PositiveSmallIntegerField(default=RULES_VERSION, editable=False)
    seed = models.CharField(max_length=MAX_SEED_LENGTH, editable=False)
    difficulty = models.CharField(max_length=10)
    roles = models.JSONField()
    layout = models.JSONField()

    class Meta:
        abstract = True

    @property
    def setup(self) -> engine.Setup:
        return engine.Setup.parse(self.seed, self.difficulty, roles=self.roles, layout=self.layout)

    @staticmethod
    def columns(setup: engine.Setup) -> dict[str, object]:
        return {
            "seed": setup.seed,
            "difficulty": setup.difficulty.value,
            "roles": [role.value for role in setup.roles],
            "layout": setup.layout.to_json(),
        }


class GameQuerySet(models.QuerySet["Game"]):
    def played_by(self, user: User) -> "GameQuerySet":
        return self.filter(pk__in=Seat.objects.filter(user=user).values("game"))

    def overdue(self) -> "GameQuerySet":
        return self.filter(status=Game.Status.PLAYING, deadline__lte=timezone.now())


class Game(StoredSetup):
    """The set-up and the move log are the truth; the snapshot and the figures follow from them."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        RESIGNED = "resigned"
        EXPIRED = "expired"

    class Origin(models.TextChoices):
        PRACTICE = "practice"
        RANKED = "ranked"
        BRANCH = "branch"  # played on from the middle of another game
        UPLOAD = "upload"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.PRACTICE)
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    version = models.PositiveIntegerField(default=0)
    # A secret seed shows once the game has ended and is no longer sealed.
    seed_is_secret = models.BooleanField(default=False)
    # Until then, nobody sees the seed, and only its players see the game.
    sealed_until = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    # While set, the game takes no move. Whoever pauses it also moves its deadline.
    paused_at = models.DateTimeField(null=True, blank=True)

    snapshot = models.JSONField(editable=False)
    move_count = models.PositiveIntegerField(default=0)
    # How many moves can't be undone: those up to the last draw. 0 until a card is drawn.
    fixed_moves = models.PositiveIntegerField(default=0)
    turn = models.PositiveSmallIntegerField(default=1)
    score = models.PositiveIntegerField(default=0)
    outcome = models.CharField(max_length=15, blank=True)
    # User id → their last accepted request, so that one sent again is not played twice.
    last_requests = models.JSONField(default=dict, editable=False)

    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["deadline"], condition=models.Q(status="playing"), name="game_overdue"
            )
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @cached_property
    def state(self) -> engine.State:
        return state_from_json(self.snapshot, self.seed)

    @cached_property
    def player_ids(self) -> dict[str, int | None]:
        """Role → the id of the user who plays it."""
        return dict(self.seats.values_list("role", "user_id"))

    @property
    def position(self) -> engine.Position:
        return self.state.position

    @property
    def is_playing(self) -> bool:
        return self.status == self.Status.PLAYING

    @property
    def has_ended(self) -> bool:
        return self.ended_at is not None

    @property
    def has_drawn(self) -> bool:
        return self.fixed_moves > 0

    @property
    def escaped(self) -> bool:
        return self.outcome == engine.Outcome.ESCAPED

    @property
    def can_undo(self) -> bool:
        return self.is_playing and self.move_count > self.fixed_moves

    @property
    def is_overdue(self) -> bool:
        return self.is_playing and _has_passed(self.deadline)

    @property
    def is_sealed(self) -> bool:
        return self.sealed_until is not None and not _has_passed(self.sealed_until)

    @property
    def open_seed(self) -> str | None:
        """The seed, if everyone may know it."""
        secret = self.is_sealed or (self.seed_is_secret and not self.has_ended)
        return None if secret else self.seed

    def is_played_by(self, user: User | None) -> bool:
        return user is not None and user.pk in self.player_ids.values()

    def log(self) -> list[engine.Move]:
        # A move that lands between reading the game and reading its log belongs to a later version.
        texts = self.moves.filter(number__lte=self.move_count).values_list("text", flat=True)
        return [engine.Move.parse(text) for text in texts]


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    role = models.CharField(max_length=10)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "role"], name="one_seat_a_role")]

    def __str__(self) -> str:
        return f"{self.role} in {self.game_id}"


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()  # from 1
    text = models.CharField(max_length=80)
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_move_a_place")]

    def __str__(self) -> str:
        return f"Move {self.number} of {self.game_id}"


def _has_passed(moment: datetime | None) -> bool:
    return moment is not None and moment <= timezone.now()

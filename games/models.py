"""A stored game. Its moves and its position are written by `games.services`."""

from datetime import datetime, timedelta
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from fiweb.db.ids import ID_LENGTH, new_id
from fiweb.db.rows import rows_by_id, rows_where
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

    def shared_and_running(self) -> "GameQuerySet":
        return self.filter(ended_at=None, waiting_since__isnull=False)

    def overdue(self) -> "GameQuerySet":
        return self.filter(ended_at=None, paused_at=None, deadline__lte=timezone.now())

    def unsealed(self) -> "GameQuerySet":
        has_passed = models.Q(paused_at=None, sealed_until__lte=timezone.now())
        return self.filter(models.Q(sealed_until=None) | has_passed)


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
        RACE = "race"  # against a house bot, on the same island
        DUEL = "duel"  # against another person, on the same island
        LADDER = "ladder"  # a bot's, on the bot ladder

    class Pace(models.TextChoices):
        LIVE = "live"
        DAYS = "days"

    class BotPace(models.TextChoices):
        SLOW = "slow"
        NORMAL = "normal"
        QUICK = "quick"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.PRACTICE)
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    version = models.PositiveIntegerField(default=0)
    # A secret seed shows once the game has ended and is no longer sealed.
    seed_is_secret = models.BooleanField(default=False)
    # Until then, nobody sees the seed, and only its players see the game.
    sealed_until = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    # While set, the game takes no move, and neither its deadline nor its seal runs out.
    paused_at = models.DateTimeField(null=True, blank=True)

    snapshot = models.JSONField(editable=False)
    move_count = models.PositiveIntegerField(default=0)
    # How many moves can't be undone: those up to the last draw. 0 until a card is drawn.
    fixed_moves = models.PositiveIntegerField(default=0)
    turn = models.PositiveSmallIntegerField(default=1)
    score = models.PositiveIntegerField(default=0)
    outcome = models.CharField(max_length=15, blank=True)
    # The last turn in which `mate` moved for a `captain` that could not answer.
    stand_in_turn = models.PositiveSmallIntegerField(null=True, blank=True)
    # User id → their last accepted request, so that one sent again is not played twice.
    last_requests = models.JSONField(default=dict, editable=False)

    # A table that several share. For a game played alone, these stay empty.
    invite = models.CharField(max_length=ID_LENGTH, blank=True, editable=False)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    barred = models.JSONField(default=list, blank=True)  # ids of users whom the host has removed
    pace = models.CharField(max_length=4, choices=Pace, blank=True)
    turn_seconds = models.PositiveIntegerField(null=True, blank=True)
    bot_pace = models.CharField(
        max_length=6, choices=BotPace, default=BotPace.NORMAL, db_default=BotPace.NORMAL
    )
    waiting_since = models.DateTimeField(null=True, blank=True)  # for whoever has to act now
    bots_due_at = models.DateTimeField(null=True, blank=True)
    # User id → why the table waits for them, once they have been told. See `pacing.telling`.
    told = models.JSONField(default=dict, editable=False)
    tell_at = models.DateTimeField(null=True, editable=False)  # when time alone may change that
    # A request to take back the last move, until the asker drops it or the game changes.
    undo_asked_by = models.CharField(max_length=10, blank=True)  # a role
    undo_refused = models.BooleanField(default=False)
    resigned_by = models.CharField(max_length=10, blank=True)  # a role
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")

    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["deadline"], condition=models.Q(ended_at=None), name="game_due"),
            models.Index(fields=["created_at"], name="game_by_start"),
            models.Index(
                fields=["seed"], condition=models.Q(origin="ranked"), name="game_on_island"
            ),
            models.Index(
                fields=["waiting_since"],
                condition=models.Q(ended_at=None, waiting_since__isnull=False),
                name="game_shared_and_running",
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @cached_property
    def state(self) -> engine.State:
        return state_from_json(self.snapshot, self.seed)

    @cached_property
    def seating(self) -> dict[str, "Seat"]:
        """Role → its seat, in turn order."""
        seats = {seat.role: seat for seat in rows_where(Seat, "game_id", self.pk)}
        if self.is_shared:
            holders = rows_by_id(User, {seat.user_id for seat in seats.values() if seat.user_id})
            for seat in seats.values():
                seat.game = self
                if seat.user_id in holders:
                    seat.user = holders[seat.user_id]
        return {role: seats[role] for role in self.roles}

    @property
    def player_ids(self) -> dict[str, int | None]:
        """Role → the id of the user who plays it."""
        return {role: seat.user_id for role, seat in self.seating.items()}

    @property
    def is_shared(self) -> bool:
        return bool(self.invite)

    @property
    def is_waiting(self) -> bool:
        return self.status == self.Status.WAITING

    @property
    def shows_island(self) -> bool:
        """A sealed island stays hidden while a player could still look and walk away."""
        return not (self.is_waiting and self.is_sealed)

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
    def allows_hints(self) -> bool:
        unranked = self.origin in (self.Origin.PRACTICE, self.Origin.BRANCH, self.Origin.UPLOAD)
        return unranked and not self.is_shared and not self.is_sealed

    @property
    def is_overdue(self) -> bool:
        return not self.has_ended and self._has_passed(self.deadline)

    @property
    def deadline_is_near(self) -> bool:
        return self._has_passed(self.deadline and self.deadline - timedelta(hours=1))

    @property
    def is_sealed(self) -> bool:
        return self.sealed_until is not None and not self._has_passed(self.sealed_until)

    @property
    def open_seed(self) -> str | None:
        """The seed, if everyone may know it."""
        secret = self.is_sealed or (self.seed_is_secret and not self.has_ended)
        return None if secret else self.seed

    def is_played_by(self, user: User | None) -> bool:
        return user is not None and user.pk in self.player_ids.values()

    def was_played_by(self, user: User | None) -> bool:
        """Whether they have a seat, or had one after the start, and so have seen the island."""
        if user is None:
            return False
        if self.is_played_by(user):
            return True
        return self.is_shared and self.departures.filter(user=user, had_started=True).exists()

    def roles_of(self, user: User | None) -> list[str]:
        return [role for role, holder in self.player_ids.items() if user and holder == user.pk]

    def log(self) -> list[engine.Move]:
        return [engine.Move.parse(text) for text in self.move_texts()]

    def move_texts(self) -> list[str]:
        # A move that lands between reading the game and reading its log belongs to a later version.
        return list(self.moves.filter(number__lte=self.move_count).values_list("text", flat=True))

    def _has_passed(self, moment: datetime | None) -> bool:
        """By the game's clock, which stands still during a pause."""
        return moment is not None and not self.paused_at and moment <= timezone.now()


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    role = models.CharField(max_length=10)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )

    # The rest concerns shared tables only.
    moves_before = models.PositiveIntegerField(default=0, db_default=0)  # when its holder sat down
    in_lobby = models.BooleanField(default=False)  # empty, and anyone may take it
    from_lobby = models.BooleanField(default=False)  # it goes back there when it is left
    seen_at = models.DateTimeField(null=True, blank=True)
    wants_pause = models.BooleanField(default=False)
    pause_until = models.DateTimeField(null=True, blank=True)
    paused_turn = models.PositiveSmallIntegerField(default=0)  # a seat gets one pause a turn
    # Unused and empty: mail is a person's choice. They stay because their names are released.
    mail_site = models.URLField(blank=True)
    mail_owed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "role"], name="one_seat_a_role")]
        indexes = [
            models.Index(fields=["game"], condition=models.Q(in_lobby=True), name="seat_in_lobby")
        ]

    def __str__(self) -> str:
        return f"{self.role} in {self.game_id}"

    @property
    def is_bot(self) -> bool:
        return self.user is not None and self.user.is_bot

    @property
    def is_person(self) -> bool:
        return self.user is not None and not self.user.is_bot


class Departure(models.Model):
    """How someone last lost a seat at a shared table. It goes when they take another there."""

    class Reason(models.TextChoices):
        LEFT = "left"
        REMOVED = "removed"
        TIMED_OUT = "timed-out"

    game = models.ForeignKey(Game, models.CASCADE, related_name="departures", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="departures")
    reason = models.CharField(max_length=10, choices=Reason)
    had_started = models.BooleanField()
    is_read = models.BooleanField(default=False)
    departed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_departure")]

    def __str__(self) -> str:
        return f"Departure from {self.game_id}"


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

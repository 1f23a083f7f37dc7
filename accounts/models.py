"""People, guests and bots: everyone who can hold a seat."""

from collections.abc import Collection
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import child_mode, names
from accounts.names import LONGEST_NAME, NAME_TAKEN, name_key, search_key, tidy_name, validate_name
from accounts.names.lookalikes import looks
from accounts.sign_in.slip_passwords import SlipHasher
from fiweb.db.ids import ID_LENGTH

NAME_COLUMNS = ("name_key", "search_key", "look", "lower_look", "twin_number")


class UserManager(auth.UserManager):
    def get_by_natural_key(self, username: str | None) -> Any:
        return self.get(name_key=name_key(username or ""))

    def create_superuser(self, username: str, *args: Any, **kwargs: Any) -> Any:
        User(username=username).validate_name_is_free()  # `createsuperuser` never calls `clean`
        return super().create_superuser(username, *args, **kwargs)


class User(auth.AbstractUser):
    class Kind(models.TextChoices):
        PERSON = "person"
        GUEST = "guest"  # lives in one browser's session, and can't sign in
        HOUSE_BOT = "house-bot"  # one of the site's own, named after its level
        OWN_BOT = "own-bot"  # a person's program, which has a token and can't sign in
        DELETED = "deleted"  # nameless, and there only to hold up other people's results

    username = models.CharField(
        "name",
        max_length=LONGEST_NAME,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PERSON, editable=False)
    name_key = models.CharField(max_length=450, unique=True, editable=False)
    # What a guest asked to be called. It reserves nothing, and `shown_name` marks it.
    guest_name = models.CharField(
        max_length=LONGEST_NAME, blank=True, default="", db_default="", editable=False
    )
    search_key = models.TextField(default="", db_default="", editable=False)
    # See `accounts.names.lookalikes`. Empty unless a person chose the name.
    look = models.TextField(null=True, editable=False)  # noqa: DJ001
    lower_look = models.TextField(null=True, editable=False)  # noqa: DJ001
    # Above 0 for a name that looked like another before that was refused.
    twin_number = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    language = models.CharField(max_length=8, blank=True)  # blank: follow the browser
    # How often all of their sessions have been ended. See `accounts.sign_in.sessions`.
    sign_outs = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    owner = models.ForeignKey(
        "self", models.CASCADE, null=True, editable=False, related_name="bots"
    )
    # The id of the club that made the account and looks after it. Clubs are in a higher layer.
    managing_club = models.CharField(
        max_length=ID_LENGTH, blank=True, default="", db_default="", db_index=True, editable=False
    )
    is_child = models.BooleanField(default=False, db_default=False, editable=False)
    tutorial_done_at = models.DateTimeField(null=True, editable=False)
    # A suspension ends by the clock alone, so ask `is_suspended`.
    suspended_until = models.DateTimeField(null=True, editable=False)
    suspension_reason = models.TextField(blank=True, default="", db_default="", editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta(auth.AbstractUser.Meta):  # type: ignore[name-defined]
        constraints = [
            models.UniqueConstraint(fields=["look", "twin_number"], name="one_name_a_look"),
            models.UniqueConstraint(
                fields=["lower_look", "twin_number"], name="one_name_a_lower_look"
            ),
        ]
        indexes = [
            models.Index(fields=["search_key"], name="user_by_search_key"),
            models.Index(fields=["date_joined"], name="user_by_date_joined"),
            models.Index(
                fields=["suspended_until"],
                condition=Q(suspended_until__isnull=False),
                name="user_suspended",
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username, self.email = tidy_name(self.username), self.email.lower()
        self.name_key, self.search_key = name_key(self.username), search_key(self.username)
        columns = kwargs.get("update_fields")
        if columns is None or "username" in columns:
            self._note_looks()
            kwargs["update_fields"] = columns and {*columns, *NAME_COLUMNS}
        super().save(*args, **kwargs)

    def derive_name_columns(self) -> None:
        """For `bulk_create`, which doesn't call `save`."""
        self.name_key, self.search_key = name_key(self.username), search_key(self.username)
        self._note_looks()

    def _note_looks(self) -> None:
        is_chosen = self.kind in (self.Kind.PERSON, self.Kind.OWN_BOT)
        shapes = looks(self.username) if is_chosen else (None, None)
        if shapes != (self.look, self.lower_look):
            self.look, self.lower_look = shapes
            self.twin_number = 0

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        # A name is judged when it is chosen, so one from before a rule stays usable.
        super().clean_fields({*(exclude or ()), "username"} if self._keeps_name() else exclude)

    def clean(self) -> None:
        super().clean()
        if not self._keeps_name():
            try:
                self.validate_name_is_free()
            except ValidationError as error:
                raise ValidationError({"username": error}) from None

    def validate_name_is_free(self) -> None:
        look, lower_look = looks(tidy_name(self.username))
        alike = Q(name_key=name_key(self.username)) | Q(look=look) | Q(lower_look=lower_look)
        if User.objects.filter(alike).exclude(pk=self.pk).exists():
            raise ValidationError(NAME_TAKEN, "name-taken")

    def _keeps_name(self) -> bool:
        return User.objects.filter(pk=self.pk, username=self.username).exists()

    def check_password(self, raw_password: str) -> bool:
        # Django would hash a slip's password anew as it was typed, and forgive nothing after that.
        if self.has_slip_password:
            return SlipHasher().verify(raw_password or "", self.password)
        return super().check_password(raw_password)

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        """Django ends a session that holds any other value. At 0 it is Django's own."""
        of_password = super()._get_session_auth_hash(secret)  # type: ignore[misc]
        if not self.sign_outs:
            return str(of_password)
        salt = f"accounts.sign_outs.{self.sign_outs}"
        return salted_hmac(salt, of_password, secret, algorithm="sha256").hexdigest()

    @property
    def shown_name(self) -> str:
        """What other players read."""
        if self.is_guest:
            return names.shown_guest_name(self.guest_name)
        return names.shown_name(self.visible_name)

    @property
    def visible_name(self) -> str:
        """The user name, or a stand-in if it is a child's and the reader is an outsider."""
        return child_mode.name_or_stand_in(self.username, self.child_club)

    @property
    def is_hidden(self) -> bool:
        """From the reader of the answer in hand."""
        return not child_mode.reader_knows(self.child_club)

    @property
    def child_club(self) -> str:
        """The id of the club to which child mode keeps them, if it is on."""
        return self.managing_club if self.is_child else ""

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    @property
    def is_deleted(self) -> bool:
        return self.kind == self.Kind.DELETED

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()

    @property
    def is_managed(self) -> bool:
        return bool(self.managing_club)

    @property
    def has_slip_password(self) -> bool:
        return self.password.startswith(f"{SlipHasher.algorithm}$")

    @property
    def must_replace_slip(self) -> bool:
        return self.has_slip_password and not self.is_managed

    @property
    def is_bot(self) -> bool:
        return self.kind in (self.Kind.HOUSE_BOT, self.Kind.OWN_BOT)

    @property
    def is_own_bot(self) -> bool:
        return self.kind == self.Kind.OWN_BOT

    @property
    def can_use_tokens(self) -> bool:
        return self.is_active and (self.owner or self).can_sign_in

    @property
    def can_sign_in(self) -> bool:
        return self.is_active and self.kind == self.Kind.PERSON


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    label = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    ending = models.CharField(max_length=4, editable=False)  # to tell tokens apart
    is_read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["-created_at"]
        verbose_name = "API token"

    def __str__(self) -> str:
        return self.label

"""People, guests and bots: everyone who can hold a seat."""

from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models

from accounts.names import LONGEST_NAME, NAME_TAKEN, name_key, tidy_name, validate_name


class UserManager(auth.UserManager):
    def get_by_natural_key(self, username: str | None) -> Any:
        return self.get(name_key=name_key(username or ""))


class User(auth.AbstractUser):
    class Kind(models.TextChoices):
        PERSON = "person"
        GUEST = "guest"  # lives in one browser's session, and can't sign in
        HOUSE_BOT = "house-bot"  # one of the site's own, named after its level
        OWN_BOT = "own-bot"  # a person's program, which has a token and can't sign in

    username = models.CharField(
        "name",
        max_length=LONGEST_NAME,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PERSON, editable=False)
    name_key = models.CharField(max_length=450, unique=True, editable=False)
    language = models.CharField(max_length=8, blank=True)  # blank: follow the browser
    owner = models.ForeignKey(
        "self", models.CASCADE, null=True, editable=False, related_name="bots"
    )

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username, self.email = tidy_name(self.username), self.email.lower()
        self.name_key = name_key(self.username)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(name_key=name_key(self.username)).exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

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
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["-created_at"]
        verbose_name = "API token"

    def __str__(self) -> str:
        return self.label

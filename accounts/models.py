"""People, guests and bots: everyone who can hold a seat."""

import unicodedata
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models


def name_key(name: str) -> str:
    """What makes two user names the same."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


class User(AbstractUser):
    class Kind(models.TextChoices):
        PERSON = "person"
        GUEST = "guest"  # lives in one browser's session, and can't sign in
        HOUSE_BOT = "house-bot"  # one of the site's own, named after its level

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PERSON, editable=False)
    name_key = models.CharField(max_length=450, unique=True, editable=False)
    language = models.CharField(max_length=8, blank=True)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.username)
        super().save(*args, **kwargs)

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    @property
    def is_bot(self) -> bool:
        return self.kind == self.Kind.HOUSE_BOT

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

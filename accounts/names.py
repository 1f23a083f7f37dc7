"""What a person may be called."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

SHORTEST_NAME, LONGEST_NAME = 2, 30
BOT_NAMES = ("deckhand", "mate", "captain")
NAME_TAKEN = gettext_lazy("Someone already has that name. Please choose another.")


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip()


def name_key(name: str) -> str:
    """What makes two user names the same."""
    return tidy_name(name).casefold()


def validate_name(name: str) -> None:
    name = tidy_name(name)
    if not SHORTEST_NAME <= len(name) <= LONGEST_NAME:
        raise ValidationError(_("A name has 2 to 30 characters."), "name-length")
    if not re.fullmatch(r"[\w.-]+", name):
        detail = _("A name can have letters, digits, dots, dashes and underscores, but no spaces.")
        raise ValidationError(detail, "name-characters")
    # This also rules out "..", which is no safe part of an address.
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("A name needs a letter or a digit."), "name-punctuation")
    if name_key(name) in BOT_NAMES:
        raise ValidationError(_("That name belongs to one of the site's bots."), "name-reserved")

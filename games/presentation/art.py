"""The drawings in art.svg."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.presentation.words import noun_for


@lru_cache(512)
def art(kind: str, name: str) -> str:
    """In a template, {% art "pawn" role %}. It is decoration, so name it in text too."""
    return format_html(
        '<svg class="art {0}-art" aria-hidden="true"><use href="{1}#{0}-{2}"/></svg>',
        kind,
        static("games/art.svg"),
        name,
    )


def card_stacks(cards: Iterable[str]) -> SafeString:
    """A named picture of each kind of treasure card, with how many there are of it."""
    language = get_language()
    return SafeString(" ".join(_stack(language, *stack) for stack in Counter(cards).items()))


def tile_row(tiles: Iterable[str]) -> SafeString:
    """A named picture of each flood card."""
    language = get_language()
    return SafeString(" ".join(_tile(language, tile) for tile in tiles))


@cache
def _stack(language: str, card: str, count: int) -> str:
    return format_html(
        '<span title="{0}" role="img" aria-label="{1} × {0}" data-count="{1}">{2}</span>',
        str(noun_for(card)),
        count,
        art("card", card),
    )


@cache
def _tile(language: str, tile: str) -> str:
    name = str(noun_for(tile))
    return format_html('<span title="{}" role="img">{}</span>', name, art("tile", tile))

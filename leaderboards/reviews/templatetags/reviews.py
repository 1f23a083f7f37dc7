"""Accuracy on a profile and beside a result."""

from statistics import fmean
from typing import Any

from django import template

from accounts.models import User
from games.coach.models import Review
from games.models import Game
from games.presentation.chances import percent
from leaderboards.ranking import careers, charts
from leaderboards.ranking.scoring import TENTHS_A_DAY

register = template.Library()

GAMES_DRAWN = 60
FEWEST_TURNS = 5  # it takes no skill to play one turn well and resign


@register.inclusion_tag("reviews/profile_panel.html")
def accuracy_panel(player: User) -> dict[str, Any]:
    """Only the dailies that they played alone, once closed: those games are open to everyone."""
    reviewed = careers.public_attempts(player).filter(
        challenge__day__isnull=False,
        challenge__settled_at__isnull=False,
        game__turn__gte=FEWEST_TURNS,
        game__review__accuracy__isnull=False,
    )
    rows = reviewed.values_list("challenge__day", "game", "game__review__accuracy")
    games: list[Any] = list(rows[:GAMES_DRAWN])
    if not games:
        return {}
    return {
        "lately": percent(fmean(accuracy for *_, accuracy in games[: charts.TREND_DAYS])),
        "games": [(day, game_id, percent(accuracy)) for day, game_id, accuracy in games],
        "chart": charts.timeline(
            [(day, round(TENTHS_A_DAY * accuracy)) for day, _, accuracy in reversed(games)]
        ),
    }


@register.inclusion_tag("reviews/link.html")
def review_link(game: Game, style: str = "") -> dict[str, Any]:
    """Nothing until there is a review that any reader of the page may open."""
    if game.is_sealed:
        return {}
    accuracy = Review.objects.filter(game=game).values_list("accuracy", flat=True).first()
    if accuracy is None:
        return {}
    return {"game": game, "accuracy": percent(accuracy), "style": style}

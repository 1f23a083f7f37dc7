"""Which games of a closed daily are reviewed without being asked for."""

from collections import Counter
from datetime import date, timedelta
from random import Random

from django.conf import settings
from django.db.models import Max
from django.utils import timezone

from accounts.models import User
from games.coach.models import Review
from games.coach.services import review_unasked
from games.models import Game
from leaderboards.certification.templatetags.certification import proof_of
from leaderboards.models import Attempt, Challenge
from leaderboards.ranking import careers

KEPT = timedelta(days=3)  # after which a game that hasn't had its turn has to be asked for
DAYS_COUNTED = 14
CANDIDATES_A_REVIEW = 4


def par_game(game: Game) -> Game | None:
    attempt = careers.attempt_in(game)
    if not (attempt and attempt.challenge.day and attempt.challenge.has_closed):
        return None
    proof = proof_of(attempt.challenge)
    return proof.game if proof and proof.game_id != game.pk else None


def lately_settled() -> list[Challenge]:
    dailies = Challenge.objects.filter(kind=Challenge.Kind.DAILY, settled_at__isnull=False)
    return list(dailies.filter(closes_at__gt=timezone.now() - KEPT))


def choose_games(daily: Challenge) -> None:
    """Par's game and then people's. It chooses the same ones whenever it is called."""
    assert daily.day
    candidates = _candidates(daily)
    regularity = _regularity(list(candidates), daily.day)
    players = sorted(candidates, key=lambda player: -regularity[player])
    # The members of a team share a game.
    games = list(dict.fromkeys(candidates[player] for player in players))
    if games := games[: settings.REVIEWS_A_DAILY]:
        par = proof_of(daily)
        review_unasked([par.game_id, *games] if par else games, daily.closes_at)


def forget_stale() -> None:
    Review.objects.filter(status="unasked", asked_at__lt=timezone.now() - KEPT).delete()


def _candidates(daily: Challenge) -> dict[int, str]:
    """Player → game. Of a large field, a run of accounts that starts elsewhere each day."""
    most = CANDIDATES_A_REVIEW * settings.REVIEWS_A_DAILY
    played = daily.attempts.filter(
        is_bot=False, disqualified=False, game__fixed_moves__gt=0, user__is_active=True
    ).exclude(user__kind=User.Kind.DELETED)
    rows = played.order_by("user_id").values_list("user", "game")
    first = Random(daily.pk).randint(0, daily.attempts.aggregate(last=Max("user"))["last"] or 0)
    found = list(rows.filter(user__gte=first)[:most])
    return dict(found + list(rows.filter(user__lt=first)[: most - len(found)]))


def _regularity(players: list[int], day: date) -> Counter[int]:
    """Each daily that they played before `day` counts, and a later one more."""
    first = day - timedelta(DAYS_COUNTED)
    days = dict(Challenge.objects.filter(day__gte=first, day__lt=day).values_list("pk", "day"))
    found: Counter[int] = Counter()
    earlier = Attempt.objects.filter(challenge__in=days, user__in=players)
    for player, challenge in earlier.values_list("user", "challenge"):
        found[player] += ((days[challenge] or first) - first).days + 1
    return found

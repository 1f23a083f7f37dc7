"""A private club's boards, and the games on them, don't exist for an outsider.

Nothing is copied from the club, so its roster and its privacy of this moment decide.
`leaderboards.events.access` does the same for the events themselves.
"""

from django.db.models import QuerySet

from games.engine.chance import commitment
from games.models import Game
from leaderboards import services
from leaderboards.clubs.access import Viewer, clubs_of
from leaderboards.models import Challenge, Club, TeamGame


def hidden_clubs(user: Viewer) -> QuerySet[Club]:
    return Club.objects.filter(is_private=True).exclude(pk__in=clubs_of(user))


def hidden_boards(user: Viewer) -> QuerySet[Challenge]:
    return Challenge.objects.filter(board__round__event__club__in=hidden_clubs(user))


def is_hidden(user: Viewer, challenge: Challenge) -> bool:
    """A duel's challenge has no page or leaderboard, even for its players."""
    if challenge.is_duel:
        return True
    is_board = challenge.kind == Challenge.Kind.BOARD
    return is_board and hidden_boards(user).filter(pk=challenge.pk).exists()


def challenge_for(user: Viewer, challenge_id: str, *, or_own_duel: bool = False) -> Challenge:
    challenge = services.find_challenge(challenge_id)
    if or_own_duel and challenge.is_duel and user in challenge.duel.players:
        return challenge
    if is_hidden(user, challenge):
        raise services.no_such_challenge()
    return challenge


def hides_game(game: Game, user: Viewer) -> bool:
    """By its island, since a ranked game can be without an attempt."""
    return hidden_boards(user).filter(commitment=commitment(game.seed)).exists()


def public_islands() -> QuerySet[Challenge]:
    """Whose games may give puzzles. Never a board, since any club may turn private."""
    return Challenge.objects.closed().filter(kind__in=Challenge.PUBLIC_KINDS)


def reserved_islands() -> QuerySet[Challenge]:
    """Which no puzzle may show, even from a practice game with the same seed."""
    return Challenge.objects.exclude(pk__in=public_islands())


def hidden_tables(user: Viewer) -> QuerySet[TeamGame, str]:
    """Their games' ids."""
    boards = hidden_boards(user)
    return TeamGame.objects.filter(challenge__in=boards).values_list("game", flat=True)

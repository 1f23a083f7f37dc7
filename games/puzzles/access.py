"""Which games may give puzzles, and who may see a puzzle.

Nothing is copied from a game's players or its challenge. Their state at this moment decides, so a
puzzle goes as soon as child mode is switched on, or its island is used for an event.
"""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from accounts.models import User
from fiweb.http.refusals import NotFound
from games.engine.chance import commitment
from games.models import Departure, Game, Seat
from games.puzzles import stock
from games.puzzles.models import Puzzle

# Each gives challenges: closed dailies and extras, and all the others.
PUBLIC_ISLANDS = "leaderboards.clubs.privacy.public_islands"
RESERVED_ISLANDS = "leaderboards.clubs.privacy.reserved_islands"
# A copy, such as an upload, could be of anybody's game.
OPEN_ORIGINS = (Game.Origin.PRACTICE, Game.Origin.RANKED, Game.Origin.LADDER)


def open_games() -> QuerySet[Game]:
    """Ask `has_open_island` too."""
    # Whoever is deleted may have been a child.
    shielded = Q(user__is_child=True) | Q(user__managing_club__gt="")
    shielded |= Q(user__kind=User.Kind.DELETED)
    games = Game.objects.unsealed().filter(origin__in=OPEN_ORIGINS, ended_at__isnull=False)
    for model in (Seat, Departure):
        games = games.exclude(Exists(model.objects.filter(shielded, game=OuterRef("pk"))))
    return games


def has_open_island(game: Game) -> bool:
    island = commitment(game.seed)
    if game.origin == Game.Origin.RANKED:
        return _challenges(PUBLIC_ISLANDS).filter(commitment=island).exists()
    return not _challenges(RESERVED_ISLANDS).filter(commitment=island).exists()


def public_puzzles() -> QuerySet[Puzzle]:
    stock.take_in_shipped()
    is_open = Exists(open_games().filter(pk=OuterRef("game")))
    is_reserved = Exists(_challenges(RESERVED_ISLANDS).filter(commitment=OuterRef("island")))
    return Puzzle.objects.filter(Q(game=None) | (Q(is_open) & ~Q(is_reserved)), mistake=None)


def offered_puzzles() -> QuerySet[Puzzle]:
    """One that is no longer shipped is left out, though its link still opens."""
    return public_puzzles().filter(edition__in=["", stock.edition().digest])


def own_puzzles(player: User) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(mistake__user=player).select_related("mistake")


def puzzle_for(player: User | None, puzzle_id: str) -> Puzzle:
    puzzle = public_puzzles().filter(pk=puzzle_id).first()
    if puzzle is None and player:
        puzzle = own_puzzles(player).filter(pk=puzzle_id).first()
    if puzzle is None:
        raise NotFound("no-such-puzzle", _("There is no such puzzle."))
    return puzzle


def _challenges(hook: str) -> QuerySet[Any]:
    return import_string(hook)()

"""Looking for puzzles in the games that have been played here, a slice at a time."""

from datetime import timedelta
from functools import partial
from importlib import import_module
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.bots.puzzles.collection import Found
from games.bots.puzzles.lines import turn_starts
from games.engine import Position
from games.engine.chance import commitment
from games.engine.steps import steps_of
from games.house_bots import thinking
from games.models import Game
from games.puzzles import access, stock
from games.puzzles.models import MinedGame, Puzzle

RECENT = timedelta(days=7)
GAMES_A_DAY = 50
MOST_A_GAME = 2
MOST_MINED = 10_000
FEWEST_TURNS = 4


def verifying() -> Any:
    """`games.bots.puzzles.verifying`, for use inside a question to the search."""
    return import_module("games.bots.puzzles.verifying")


def game_in_hand() -> MinedGame | None:
    """The one that is begun, or else the newest on an island that hasn't been looked at."""
    if begun := MinedGame.objects.filter(next_turn__isnull=False).first():
        return begun
    now = timezone.now()
    MinedGame.objects.filter(begun_at__lt=now - RECENT).delete()
    if (
        MinedGame.objects.filter(begun_at__gt=now - timedelta(days=1)).count() >= GAMES_A_DAY
        or Puzzle.objects.filter(game__isnull=False).count() >= MOST_MINED
    ):
        return None
    games = access.open_games().filter(created_at__gt=now - RECENT, turn__gte=FEWEST_TURNS)
    unseen = games.exclude(seed__in=MinedGame.objects.values("game__seed"))
    newest = unseen.order_by("-created_at").first()
    return MinedGame.objects.get_or_create(game=newest)[0] if newest else None


def mine_slice(mined: MinedGame) -> None:
    """Raises NotReady or Failed."""
    game, is_spent = access.open_games().filter(pk=mined.pk).first(), thinking.start_slice()
    progress = MinedGame.objects.filter(pk=mined.pk, next_turn__isnull=False)
    if game and access.has_open_island(game):
        for position in turn_starts(steps_of(game.setup, game.log())):
            if position.turn < (mined.next_turn or 0):
                continue
            if Puzzle.objects.filter(game=game).count() >= MOST_A_GAME:
                break
            if found := thinking.search.ask(partial(_find, position)):
                row = stock.as_row(found, game=game, island=commitment(game.seed))
                Puzzle.objects.bulk_create([row], ignore_conflicts=True)
            if is_spent():
                progress.update(next_turn=position.turn + 1)
                return
    progress.update(next_turn=None)


def pass_over(games: QuerySet[Game]) -> None:
    """They will not be mined: each counts as done for as long as it is recent."""
    recent = games.filter(created_at__gt=timezone.now() - RECENT).values_list("pk", "created_at")
    done = (MinedGame(game_id=pk, next_turn=None, begun_at=start) for pk, start in recent)
    MinedGame.objects.bulk_create(done, ignore_conflicts=True)
    MinedGame.objects.filter(game__in=games).update(next_turn=None)


def withdraw_games_of(player: User) -> None:
    """Those that they have played so far will give no puzzle, whatever their account becomes."""
    for games in (Game.objects.played_by(player), Game.objects.filter(departures__user=player)):
        Puzzle.objects.filter(game__in=games).delete()
        pass_over(games)


def _find(position: Position) -> Found | None:
    return verifying().find(position)

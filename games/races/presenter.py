"""The rival's panel beside the player's board."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import Cell, Move, Role, Tile, Verb, replay
from games.presentation.presenter import Board
from games.races.models import Race
from games.races.outcomes import Outcome, outcome_of
from games.races.visibility import in_sight

VERDICTS = {
    Outcome.WON: gettext_lazy("The player wins the race"),
    Outcome.TIED: gettext_lazy("The race is a tie"),
    Outcome.LOST: gettext_lazy("The bot wins the race"),
    Outcome.CALLED_OFF: gettext_lazy("This race doesn't count"),
    Outcome.STAND_IN: gettext_lazy("This race doesn't count"),
}


class Rival:
    """The bot's game, as far as the player may see it."""

    def __init__(self, race: Race) -> None:
        game, moves = race.game, [Move.parse(text) for text in race.bot_moves]
        own_moves = game.log()
        if game.has_ended:
            self.position = replay(game.setup, moves).position
        else:
            self.position = in_sight(game.setup, own_moves, moves)
        self.treasures = Board(self.position).treasures
        # Only a bot that is behind is said to be thinking: that it has finished would be news.
        is_behind = game.has_ended or not moves or _draws(moves) < _draws(own_moves)
        self.is_thinking = race.bot_score is None and is_behind
        self.is_warming_up = self.is_thinking and race.is_warming_up
        both_play_on = not (game.has_ended or self.position.outcome)
        self.is_held_back = both_play_on and not self.is_thinking and self.position.turn < game.turn

    @property
    def status(self) -> str:
        if self.is_warming_up:
            return _("Getting ready…")
        if self.is_thinking:
            return _("Thinking…")
        if self.position.outcome == "escaped":
            return _("Escaped!")
        if self.position.outcome:
            return _("The island wins")
        return _("Turn %(turn)s") % {"turn": self.position.turn}

    @property
    def pawns(self) -> list[tuple[Role, Cell, Tile]]:
        tiles = self.position.island.tiles
        return [(role, cell, tiles[cell]) for role, cell in self.position.pawns.items()]


@dataclass(frozen=True)
class Verdict:
    title: str
    notes: list[str]


def verdict_of(race: Race, *, mine: bool) -> Verdict | None:
    """None while the race is open. `mine` says that the reader is its player."""
    outcome = outcome_of(race)
    if outcome is None:
        return None
    title = _("You win the race!") if mine and outcome is Outcome.WON else str(VERDICTS[outcome])
    notes = []
    if outcome is Outcome.CALLED_OFF:
        notes.append(_("It ended before the first card was drawn."))
    if race.had_stand_in:
        notes.append(_("captain could not answer in time, so mate made some of its moves."))
    return Verdict(title, notes)


def _draws(moves: list[Move]) -> int:
    return sum(move.verb is Verb.DRAW for move in moves)

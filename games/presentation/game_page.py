"""What a game's page says around its board. `TablePage` adds what a shared table changes."""

from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Game
from games.presentation.parts import Clock, Controls, Recap, Sentence, Undo
from games.presentation.presenter import Board

TITLES: dict[str, object] = {
    Game.Origin.RANKED: gettext_lazy("Ranked game"),
    Game.Origin.RACE: gettext_lazy("Race a bot"),
    Game.Origin.DUEL: gettext_lazy("Duel"),
    Game.Origin.LADDER: gettext_lazy("Bot ladder"),
}


class GamePage:
    """`refusal` is why the viewer's last move was not played."""

    def __init__(
        self, game: Game, board: Board, *, is_player: bool = False, refusal: str = ""
    ) -> None:
        self.game = game
        self.board = board
        self.is_player = is_player
        self.refusal = refusal

    @property
    def title(self) -> str:
        if self.game.origin in TITLES:
            return str(TITLES[self.game.origin])
        return _("Shared table") if self.game.is_shared else _("Practice game")

    @property
    def heading(self) -> str:
        return _("Uploaded game") if self.game.origin == Game.Origin.UPLOAD else self.title

    @property
    def board_template(self) -> str:
        return "games/board/ended.html" if self.game.has_ended else "games/board/playing.html"

    @property
    def refresh_url(self) -> str:
        return self.game.get_absolute_url()

    @property
    def is_my_turn(self) -> bool:
        return self.is_player

    @property
    def advice(self) -> list[Sentence]:
        if self.refusal:
            said = [Sentence(self.refusal, "refusal")]
        elif self.is_player:
            said = self.advice_to_player
        else:
            said = [Sentence(_("You are watching this game."))]
        if self.game.stand_in_turn and self.game.stand_in_turn >= self.game.turn - 1:
            return [*said, Sentence(_("mate is standing in for captain."), "refusal")]
        return said

    @property
    def advice_to_player(self) -> list[Sentence]:
        return [Sentence(self.board.advice)]

    @property
    def clock(self) -> Clock | None:
        if self.game.deadline and self.game.deadline_is_near:
            return Clock(self.game.deadline, is_warning=True)
        return None

    @property
    def recap(self) -> Recap:
        return Recap(self.game.is_shared, self.is_player and self.board.position.turn == 1)

    @cached_property
    def controls(self) -> Controls:
        return Controls(self.is_player, self.has_chat, self.has_hints, self.undo, self.board.finish)

    @property
    def redraws_company(self) -> bool:
        return False

    @property
    def has_chat(self) -> bool:
        return self.is_player and self.game.is_shared

    @property
    def has_hints(self) -> bool:
        return self.is_player and self.game.allows_hints

    @property
    def undo(self) -> Undo:
        return Undo(self.game.can_undo)

    @property
    def verdict(self) -> str:
        if self.game.outcome:
            return _("Escaped!") if self.game.escaped else _("The island wins")
        return _("Resigned") if self.game.status == Game.Status.RESIGNED else _("Out of time")

    @property
    def ending(self) -> str:
        return self.board.headline if self.game.outcome else _("The game is scored as it stood.")

    @property
    def offers_rematch(self) -> bool:
        return False

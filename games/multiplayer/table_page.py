"""A game's page when several people share it."""

from django.utils.translation import gettext as _

from accounts.child_mode import may_meet
from games.access import players_of
from games.models import Game
from games.multiplayer.presenter import Company
from games.presentation.game_page import GamePage
from games.presentation.parts import Clock, Sentence, Undo
from games.presentation.presenter import Board


class TablePage(GamePage):
    """`seen_digest` is that of the company which the viewer's page already shows."""

    def __init__(
        self, company: Company, board: Board, *, refusal: str = "", seen_digest: str = ""
    ) -> None:
        super().__init__(company.game, board, is_player=bool(company.mine), refusal=refusal)
        self.company = company
        self.seen_digest = seen_digest

    @property
    def redraws_company(self) -> bool:
        """Also while a clock runs, since the page sets its timer anew after every reply."""
        return self.company.changes_in is not None or self.company.digest != self.seen_digest

    @property
    def refresh_url(self) -> str:
        return f"{super().refresh_url}?seated={self.is_player:d}"

    @property
    def is_my_turn(self) -> bool:
        return self.company.is_my_turn

    @property
    def advice_to_player(self) -> list[Sentence]:
        company = self.company
        if company.paused_by:
            return [Sentence(company.pause_advice)]
        if company.awaited.is_empty:
            return []
        if company.is_my_turn:
            return [Sentence(_("Your turn."), "your-turn"), *super().advice_to_player]
        return [Sentence(_("Now playing: %(name)s") % {"name": company.awaited.name})]

    @property
    def clock(self) -> Clock | None:
        ends_at = self.company.awaited.time_is_up_at
        return Clock(ends_at, is_warning=False) if ends_at else super().clock

    @property
    def undo(self) -> Undo:
        mover = self.company.last_mover
        if mover is None or self.company.undo_is_mine:
            return super().undo
        return Undo(self.game.can_undo and not mover.is_bot, ask_at=self.company.action_url)

    @property
    def ending(self) -> str:
        if name := self.company.resigned_by:
            return " ".join([super().ending, _("%(name)s resigned.") % {"name": name}])
        return super().ending

    @property
    def offers_rematch(self) -> bool:
        if not self.is_player or self.game.origin == Game.Origin.RANKED:
            return False
        return not self.game.has_ended or may_meet(self.company.viewer, players_of(self.game))

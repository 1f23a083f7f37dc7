from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import Difficulty, Role
from games.forms import ANY_ROLE, PracticeForm, Preset
from games.models import Game
from games.multiplayer import seats
from games.multiplayer.presenter import bot_pace_choices, occupant_choices

PACES = {
    "live:": _("Live, with no clock"),
    "live:60": _("Live, one minute a turn"),
    "live:180": _("Live, three minutes a turn"),
    "days:86400": _("Over days, one day a turn"),
    "days:259200": _("Over days, three days a turn"),
}

PRESETS = [
    Preset("friend", "link", _("With a friend, now"), _("Send a link. Novice, no clock."), {}),
    Preset(
        "four",
        "users",
        _("With three friends, now"),
        _("One link for all. Novice, no clock."),
        {"seat3": ANY_ROLE, "seat4": ANY_ROLE},
    ),
    Preset(
        "days",
        "calendar",
        _("With a friend, over days"),
        _("Normal, one day a turn."),
        {"difficulty": Difficulty.NORMAL, "pace": "days:86400"},
    ),
    Preset(
        "lobby",
        "globe",
        _("With anyone"),
        _("Shown in the lobby. Normal, three minutes a turn."),
        {"difficulty": Difficulty.NORMAL, "player2": seats.LOBBY, "pace": "live:180"},
    ),
    Preset(
        "bot",
        "bot",
        _("With a bot"),
        _("Starts at once. Normal, with mate."),
        {"difficulty": Difficulty.NORMAL, "player2": seats.BOT + "mate"},
    ),
    Preset(
        "first",
        "flag",
        _("A first game"),
        _("Novice. You are the Pilot, and a bot helps."),
        {"seat1": Role.PILOT, "seat2": Role.ENGINEER, "player2": seats.BOT + "mate"},
    ),
]


def _player(initial: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=_("Played by"), choices=occupant_choices, initial=initial)


class TableForm(PracticeForm):
    unfolded = ("preset", "guest_name")

    guest_name = forms.CharField(required=False)  # `guest_names.rename` judges it
    player1 = _player(seats.ME)
    player2 = _player(seats.OPEN)
    player3 = _player(seats.OPEN)
    player4 = _player(seats.OPEN)
    pace = forms.ChoiceField(label=_("Pace"), choices=PACES.items(), initial="live:")
    bot_pace = forms.ChoiceField(
        label=_("Bots' pace"),
        choices=bot_pace_choices,
        initial=Game.BotPace.NORMAL.value,
        required=False,
    )

    def __init__(self, *args: Any, for_child: bool = False, **kwargs: Any) -> None:
        self.for_child = for_child
        super().__init__(*args, **kwargs)

    @property
    def presets(self) -> Sequence[Preset]:
        """A child's lobby is their club's."""
        return [
            replace(preset, icon="users", title=_("With anyone in my club"))
            if self.for_child and preset.name == "lobby"
            else preset
            for preset in PRESETS
        ]

    @property
    def faulty_seats(self) -> list[forms.BoundField]:
        return [field for place in self.places for field in place if field.errors]

    @property
    def first_player(self) -> str:
        """The field that says who has the first seat in use."""
        return next(player.name for seat, player in self.places if seat.value())

    @property
    def places(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(seat, self[seat.name.replace("seat", "player")]) for seat in self.seats]

    @property
    def plan(self) -> dict[Role, str]:
        data = self.cleaned_data
        taken = [data[player.name] for seat, player in self.places if data[seat.name]]
        return dict(zip(self.setup.roles, taken, strict=True))

    @property
    def options(self) -> dict[str, Any]:
        pace, seconds = self.cleaned_data["pace"].split(":")
        return {
            "pace": Game.Pace(pace),
            "turn_seconds": int(seconds) if seconds else None,
            "bot_pace": Game.BotPace(self.cleaned_data["bot_pace"] or Game.BotPace.NORMAL),
            "seed_is_secret": not self.data.get("seed", "").strip(),
        }

"""A shared table's players and their requests, as one viewer sees them."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from math import ceil
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.child_mode import strangers_to
from accounts.models import User
from accounts.names import shown_name
from games import access, bots
from games.engine import Role
from games.engine.steps import Step
from games.models import Departure, Game, Seat
from games.multiplayer import departures, invitations, seats
from games.multiplayer.player_requests import last_mover
from games.pacing import clock, flood_pauses
from games.presentation.words import fill, layout_name, noun_for

HIDDEN_TABLES = "leaderboards.clubs.privacy.hidden_tables"  # (user): the ids of private clubs'
TABLES_LISTED = 30


def occupant_choices() -> list[tuple[str, str]]:
    return [
        (seats.ME, _("Me")),
        (seats.OPEN, _("A friend, by link")),
        (seats.LOBBY, _("Anyone from the lobby")),
        *(
            (seats.BOT + level, _("Bot: {level}").format(level=level))
            for level in bots.playable_levels()
        ),
    ]


def bot_pace_choices() -> list[tuple[str, str]]:
    return [
        (Game.BotPace.SLOW, pgettext("bots' pace", "Slow")),
        (Game.BotPace.NORMAL, pgettext("bots' pace", "Normal")),
        (Game.BotPace.QUICK, pgettext("bots' pace", "Quick")),
    ]


def holder_name(seat: Seat, viewer: User | None = None) -> str:
    if seat.user is None:
        return _("Open to the lobby") if seat.in_lobby else _("Empty seat")
    if seat.user.is_child:
        return shown_name(access.name_at_table(seat.game, seat.user, viewer))
    return seat.user.shown_name


class Place(NamedTuple):
    role: Role
    name: str
    is_empty: bool
    is_bot: bool
    is_mine: bool
    is_present: bool
    can_take: bool
    can_give: bool
    can_remove: bool
    is_blocking: bool  # the table waits for it, and need wait no longer
    time_is_up_at: datetime | None

    @property
    def presence(self) -> str:
        if self.is_mine:
            return _("You")
        if self.is_present:
            return pgettext("a player is at the table", "Here")
        return pgettext("a player is not at the table", "Away")


class Link(NamedTuple):
    url: str
    label: str
    is_primary: bool = False


class Company:
    """`offered` are the roles that a viewer who has no seat here may take.

    `steps` are the game's latest, if the caller has them at hand.
    """

    def __init__(
        self,
        game: Game,
        viewer: User | None,
        offered: Collection[str] = (),
        steps: Sequence[Step] = (),
    ) -> None:
        self.game = game
        self.viewer = viewer
        self.offered = offered
        self.steps = steps
        self.my_roles = game.roles_of(viewer)
        self.mine = [game.seating[role] for role in self.my_roles]

    @cached_property
    def action_url(self) -> str:
        return reverse("table_action", args=[self.game.pk])

    @cached_property
    def places(self) -> list[Place]:
        awaited = clock.awaited_seats(self.game)
        return [self._place(seat, seat in awaited) for seat in self.game.seating.values()]

    def _place(self, seat: Seat, is_awaited: bool) -> Place:
        game, viewer, is_empty = self.game, self.viewer, seat.user is None
        can_give = bool(viewer and self.mine and seats.may_give(game, viewer, seat))
        return Place(
            role=Role(seat.role),
            name=holder_name(seat, viewer),
            is_empty=is_empty,
            is_bot=seat.is_bot,
            is_mine=seat in self.mine,
            is_present=clock.is_present(seat),
            can_take=seat.role in self.offered or bool(self.mine and is_empty and not can_give),
            can_give=can_give,
            can_remove=bool(viewer and seats.may_remove(game, viewer, seat)),
            is_blocking=is_awaited and clock.can_be_given_away(game, seat),
            time_is_up_at=clock.time_is_up_at(game, seat) if game.turn_seconds else None,
        )

    @property
    def summary(self) -> str:
        game = self.game
        pace = pgettext("pace", "Live") if game.pace == Game.Pace.LIVE else _("Over days")
        return f"{noun_for(game.difficulty)} · {layout_name(game.layout)} · {pace}"

    @cached_property
    def lobby_link(self) -> Link:
        game = self.game
        if not self.mine:
            return Link(reverse("join_table", args=[game.pk]), _("Join the table"), is_primary=True)
        if self.is_my_turn:
            return Link(game.get_absolute_url(), _("Your turn"), is_primary=True)
        label = _("Waiting for players") if game.is_waiting else _("Go to the table")
        return Link(game.get_absolute_url(), label)

    @property
    def choices(self) -> list[tuple[str, str]]:
        """A ranked table is for its team; a bot, which unranks it, is only a way to finish."""
        if self.game.origin != Game.Origin.RANKED:
            return occupant_choices()
        barred = (seats.LOBBY, seats.BOT) if self.game.is_waiting else (seats.LOBBY,)
        return [choice for choice in occupant_choices() if not choice[0].startswith(barred)]

    @cached_property
    def sets_bot_pace(self) -> bool:
        is_host = any(seat.user_id == self.game.host_id for seat in self.mine)
        return is_host and any(seat.is_bot for seat in self.game.seating.values())

    @property
    def bot_paces(self) -> list[tuple[str, str]]:
        return bot_pace_choices()

    @property
    def can_invite(self) -> bool:
        return invitations.may_invite(self.game, self.viewer)

    @property
    def would_start_alone(self) -> bool:
        """Whether taking the last empty seat would make this viewer a team of one."""
        others = [place for place in self.places if not place.is_mine]
        is_team = self.game.origin == Game.Origin.RANKED and self.game.is_waiting
        return is_team and len(others) == 1 and others[0].is_empty

    @cached_property
    def departure(self) -> Departure | None:
        """The seat that this viewer has lost. Someone who still plays is told only once."""
        found = departures.find(self.game, self.viewer)
        return None if found and found.is_read and self.mine else found

    @property
    def departure_sentence(self) -> str:
        return departures.explain(self.departure) if self.departure else ""

    @property
    def ways_back(self) -> list[tuple[Role, str]]:
        """The empty seats to which someone who has played here can return."""
        if self.mine or self.game.has_ended or not (self.departure and self.departure.had_started):
            return []
        empty = [place.role for place in self.places if place.is_empty]
        return [(role, fill(_("Play the {role}"), role=role)) for role in empty]

    @property
    def can_be_watched(self) -> bool:
        game = self.game
        return not game.is_sealed and (game.has_ended or access.is_welcome(game, self.viewer))

    @property
    def resigned_by(self) -> str:
        role = self.game.resigned_by
        return holder_name(self.game.seating[role]) if role else ""

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(place.name for place in self.places if not place.is_empty))

    @property
    def turn_length(self) -> str:
        seconds, now = self.game.turn_seconds or 0, timezone.now()
        if seconds < 60:
            return ngettext("{count} second", "{count} seconds", seconds).format(count=seconds)
        return timesince(now - timedelta(seconds=seconds), now)

    @cached_property
    def is_my_turn(self) -> bool:
        awaited = clock.pausing_people(self.game) or clock.awaited_seats(self.game)
        return any(seat in self.mine for seat in awaited)

    @cached_property
    def awaited(self) -> Place:
        roles = self.paused_by.split() or self.game.position.awaited
        places = [place for place in self.places if place.role in roles]
        return max(places, key=lambda place: place.is_mine)

    @cached_property
    def paused_by(self) -> str:
        """The roles of the people for whom the flood waits. It changes without a new version."""
        return " ".join(seat.role for seat in clock.pausing_people(self.game))

    @property
    def pause_advice(self) -> str:
        if self.is_my_turn:
            return _("The table waits for you.")
        return _("The table waits for {name}.").format(name=self.awaited.name)

    @cached_property
    def pause_ends_at(self) -> datetime | None:
        return flood_pauses.pause_ends_at(self.game)

    @property
    def is_my_pause(self) -> bool:
        return any(seat in self.mine for seat in flood_pauses.pausing(self.game))

    @property
    def pause_sentence(self) -> str:
        if self.is_my_pause:
            return _("The flood is next. Play a card now?")
        role = Role((clock.pausing_people(self.game) or flood_pauses.pausing(self.game))[0].role)
        return fill(_("The flood waits for the {role}, who may play a card."), role=role)

    @property
    def vacancies(self) -> list[tuple[Place, str]]:
        """The seats that need another player, each with the reason."""
        empty, late = _("Nobody plays the {role}."), _("The {role} is out of time.")
        return [
            (place, fill(empty if place.is_empty else late, role=place.role))
            for place in self.places
            if self.mine and not place.is_mine and (place.is_empty or place.is_blocking)
        ]

    @cached_property
    def last_mover(self) -> Seat | None:
        if not (self.mine and self.game.can_undo):
            return None
        return self.game.seating[self.steps[-1].move.role] if self.steps else last_mover(self.game)

    @property
    def undo_is_mine(self) -> bool:
        return self.last_mover in self.mine

    @property
    def has_asked_undo(self) -> bool:
        return self.game.undo_asked_by in self.my_roles

    @property
    def undo_was_refused(self) -> bool:
        return self.game.undo_refused

    @property
    def undo_sentence(self) -> str:
        if not (self.game.undo_asked_by and self.last_mover):
            return ""
        if self.undo_was_refused:
            kept = fill(_("The {role} wants to keep that move."), role=Role(self.last_mover.role))
            return kept if self.has_asked_undo else ""
        if self.undo_is_mine:
            sentence = _("The {role} asks you to take back your last move.")
        elif self.has_asked_undo:
            sentence = _("You have asked your teammate to take back that move.")
        else:
            sentence = _("The {role} has asked for the last move to be taken back.")
        return fill(sentence, role=Role(self.game.undo_asked_by))

    @property
    def can_allow_undo(self) -> bool:
        return self.undo_is_mine and not self.undo_was_refused

    @property
    def drop_undo_label(self) -> str:
        """On the button that closes the request, which only the two whom it concerns get."""
        if not (self.undo_is_mine or self.has_asked_undo):
            return ""
        if self.undo_was_refused:
            return _("All right")
        return _("Keep the move") if self.undo_is_mine else _("Never mind")

    @cached_property
    def changes_in(self) -> int | None:
        """Seconds until the clock alone changes what there is to show."""
        now = timezone.now()
        moments = [self.pause_ends_at, *(place.time_is_up_at for place in self.places)]
        return min(
            (ceil((at - now).total_seconds()) for at in moments if at and at > now), default=None
        )

    @cached_property
    def digest(self) -> str:
        """Changes when the fragment would, so that a quiet table isn't redrawn under a finger."""
        game = self.game
        wishes = ([seat.wants_pause for seat in self.mine], self.sets_bot_pace and game.bot_pace)
        undo = (game.undo_asked_by, game.undo_refused)
        facts = (self.places, wishes, self.pause_ends_at, undo, game.has_ended, game.rematch_id)
        return hashlib.sha256(repr((facts, self.departure)).encode()).hexdigest()[:12]


def tables_of(player: User | None) -> list[Company]:
    """The shared tables at which this player sits, those that have waited longest first."""
    if player is None:
        return []
    mine = Game.objects.shared_and_running().played_by(player).order_by("waiting_since")
    return [Company(game, player) for game in _with_seating(mine[:TABLES_LISTED])]


def _with_seating(games: Iterable[Game]) -> list[Game]:
    """With the seats of them all read in one query."""
    found = {game.pk: game for game in games}
    everyone = Seat.objects.filter(game__in=list(found)).select_related("user")
    taken = {(seat.game_id, seat.role): seat for seat in everyone} if found else {}
    for game in found.values():
        game.seating = {role: taken[game.pk, role] for role in game.roles}
        for seat in game.seating.values():
            seat.game = game
    return list(found.values())


def open_tables(player: User | None) -> list[Company]:
    """The lobby's tables, without those at which this player sits or would be refused a seat."""
    with_seats = Seat.objects.filter(in_lobby=True).values("game")
    listed = Game.objects.shared_and_running().filter(pk__in=with_seats)
    listed = listed.exclude(pk__in=import_string(HIDDEN_TABLES)(player))
    strangers = User.objects.filter(strangers_to(player))
    listed = listed.exclude(Exists(Seat.objects.filter(game=OuterRef("pk"), user__in=strangers)))
    if player:
        listed = listed.exclude(pk__in=player.seats.values("game"))
    # A guest is shown the tables that they could join by signing in.
    return [
        Company(game, player)
        for game in listed.order_by("-waiting_since")[:TABLES_LISTED]
        if not player or not seats.obstacle(game, player, invited=True)
    ]

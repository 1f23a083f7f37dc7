"""What the API says about a game. A position and a record are the engine's own JSON."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.models import User
from accounts.names import shown_name
from fiweb.api.read_only import is_read_only
from games import access, engine
from games.api.serializers import DifficultyField, LayoutField, RolesField
from games.engine.pieces import TREASURES
from games.engine.record import ENDINGS
from games.models import Game
from games.pacing.flood_pauses import pause_ends_at


def _one_of(choices: Iterable[str], **options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField([str(choice) for choice in choices], **options)


def _list_of(choices: Iterable[str], **options: Any) -> serializers.ListField:
    return serializers.ListField(child=_one_of(choices), **options)


class NameField(serializers.CharField):
    """A player's name, or what is shown for a deleted account or a child."""

    def to_representation(self, value: Any) -> str:
        return shown_name(str(value))


class TileSerializer(serializers.Serializer):
    name = _one_of(engine.Tile)
    state = _one_of(engine.TileState)


class PositionSerializer(serializers.Serializer):
    """What every player may know. Lists are sorted, so they give away no order."""

    turn = serializers.IntegerField(min_value=1)
    active = _one_of(engine.Role, help_text="Whose turn it is.")
    roles = RolesField()
    phase = _one_of(engine.Phase)
    actions_left = serializers.IntegerField()
    draws_left = serializers.IntegerField(help_text="Treasure cards, and after them flood cards.")
    flown = serializers.BooleanField(help_text="The Pilot has flown this turn.")
    free_shore = serializers.BooleanField(help_text="The Engineer's next shore-up is free.")
    water = serializers.IntegerField()
    captured = _list_of(TREASURES)
    tiles = serializers.DictField(child=TileSerializer(), help_text="By cell, such as `c3`.")
    pawns = serializers.DictField(child=serializers.CharField(), help_text="Each role's cell.")
    hands = serializers.DictField(child=_list_of(engine.Card), help_text="Each role's cards.")
    treasure_deck = _list_of(engine.Card)
    treasure_discard = _list_of(engine.Card)
    flood_deck = serializers.ListField(child=_list_of(engine.Tile), help_text="Layers, top first.")
    flood_discard = _list_of(engine.Tile)
    outcome = _one_of(engine.Outcome, allow_null=True)
    score = serializers.IntegerField(help_text="As it stands.")
    legal = serializers.ListField(
        child=serializers.CharField(), help_text="Every legal move of every role."
    )


class RecordSerializer(serializers.Serializer):
    """A whole game, from which every position can be replayed."""

    rules = serializers.IntegerField()
    seed = serializers.CharField()
    difficulty = DifficultyField()
    roles = RolesField()
    layout = LayoutField()
    moves = serializers.ListField(child=serializers.CharField())
    ended = _one_of(ENDINGS, required=False, help_text="Why it stopped before an outcome.")


class SeatSerializer(serializers.Serializer):
    name = NameField(allow_null=True, help_text="Null for an empty seat or a guest.")
    guest_name = serializers.CharField(
        allow_null=True, help_text="What a guest asked to be called. Show it as a guest's."
    )
    empty = serializers.BooleanField()
    bot = serializers.BooleanField()
    mine = serializers.BooleanField()


class TableSerializer(serializers.Serializer):
    seats = serializers.DictField(child=SeatSerializer(), help_text="By role.")
    pace = _one_of(Game.Pace)
    turn_seconds = serializers.IntegerField(allow_null=True)
    bot_pace = _one_of(Game.BotPace, help_text="How long bots wait between their moves.")
    pause_until = serializers.DateTimeField(
        allow_null=True, help_text="Flood cards wait till then."
    )


class GameSerializer(serializers.Serializer):
    id = serializers.CharField()
    version = serializers.IntegerField(help_text="Rises with every change, an undo too.")
    status = _one_of(Game.Status, help_text="Only a game that is `playing` takes moves.")
    position = serializers.SerializerMethodField()
    difficulty = DifficultyField()
    roles = RolesField()
    layout = LayoutField()
    seed = serializers.CharField(source="open_seed", allow_null=True, help_text="Null if secret.")
    origin = _one_of(Game.Origin)
    deadline = serializers.SerializerMethodField(help_text="Null if it has none, or is paused.")
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)
    url = serializers.SerializerMethodField(help_text="The game's page.")
    invite = serializers.SerializerMethodField(help_text="Of a shared table, for its players.")
    table = serializers.SerializerMethodField(help_text="Null for a game played alone.")

    @extend_schema_field(PositionSerializer(allow_null=True))
    def get_position(self, game: Game) -> dict[str, Any] | None:
        is_closed = game.is_shared and game.is_sealed
        if is_closed and not (game.shows_island and game.was_played_by(self._user())):
            return None
        return engine.position_to_json(game.position)

    @extend_schema_field(serializers.DateTimeField(allow_null=True))
    def get_deadline(self, game: Game) -> str | None:
        if game.deadline is None or game.paused_at:
            return None
        return serializers.DateTimeField().to_representation(game.deadline)

    def get_invite(self, game: Game) -> str | None:
        return game.invite if game.is_shared and self._mine(game) else None

    @extend_schema_field(TableSerializer(allow_null=True))
    def get_table(self, game: Game) -> dict[str, Any] | None:
        if not game.is_shared:
            return None
        seats = {
            role: {
                "name": self._name(game, seat.user),
                "guest_name": (seat.user and seat.user.guest_name) or None,
                "empty": seat.user is None,
                "bot": seat.is_bot,
                "mine": role in self._mine(game),
            }
            for role, seat in game.seating.items()
        }
        table = {"pace": game.pace, "turn_seconds": game.turn_seconds, "bot_pace": game.bot_pace}
        return TableSerializer({**table, "seats": seats, "pause_until": pause_ends_at(game)}).data

    def _name(self, game: Game, player: User | None) -> str | None:
        if player is None or player.is_guest:
            return None
        return access.name_at_table(game, player, self._user())

    def _mine(self, game: Game) -> list[str]:
        return game.roles_of(self._user())

    def _user(self) -> User | None:
        user = getattr(self.context.get("request"), "user", None)
        return user if isinstance(user, User) else None

    def get_url(self, game: Game) -> str:
        request, path = self.context.get("request"), game.get_absolute_url()
        return request.build_absolute_uri(path) if request else path


class MeSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="username")
    staff = serializers.BooleanField(source="is_staff")
    bot = serializers.BooleanField(source="is_bot")
    joined_at = serializers.DateTimeField(source="date_joined")

    class Meta:
        model = User
        fields = ["name", "staff", "bot", "joined_at"]

    def get_fields(self) -> dict[str, serializers.Field]:
        # Not declared as an attribute, because a serializer has a `read_only` of its own.
        field = serializers.SerializerMethodField(help_text="Whether the token can only read.")
        return super().get_fields() | {"read_only": field}

    def get_read_only(self, user: User) -> bool:
        return is_read_only(self.context["request"])

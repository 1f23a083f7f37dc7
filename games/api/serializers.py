"""What the API reads and writes about games."""

import json
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from fiweb.api.parsing import MAX_NUMBER
from games import engine, services
from games.engine.chance import MAX_SEED_LENGTH
from games.engine.pieces import PARTY_SIZES
from games.models import Game
from games.multiplayer.seats import read_occupant
from games.presentation.words import explain


class RawField(serializers.Field):
    """Passes JSON through untouched, for the engine to judge. Subclasses only describe it."""

    def to_internal_value(self, data: Any) -> Any:
        return data

    def to_representation(self, value: Any) -> Any:
        return value


@extend_schema_field({"type": "string", "maxLength": MAX_SEED_LENGTH})
class SeedField(RawField):
    pass


@extend_schema_field({"type": "string", "enum": [level.value for level in engine.Difficulty]})
class DifficultyField(RawField):
    pass


@extend_schema_field(
    {
        "type": "array",
        "items": {"type": "string", "enum": [role.value for role in engine.Role]},
        "minItems": min(PARTY_SIZES),
        "maxItems": max(PARTY_SIZES),
        "uniqueItems": True,
    }
)
class RolesField(RawField):
    pass


@extend_schema_field({"type": "integer", "minimum": min(PARTY_SIZES), "maximum": max(PARTY_SIZES)})
class PlayersField(RawField):
    pass


@extend_schema_field(
    {
        "oneOf": [
            {"type": "string", "enum": list(engine.LAYOUTS)},
            {"type": "array", "items": {"type": "string", "pattern": "^[#.]*$"}},
        ]
    }
)
class LayoutField(RawField):
    pass


class SetupSerializer(serializers.Serializer):
    """An island to play. Without a seed it gets a secret one."""

    seed = SeedField(required=False, allow_null=True)
    difficulty = DifficultyField()
    roles = RolesField(required=False, allow_null=True, help_text="In turn order.")
    players = PlayersField(
        required=False, allow_null=True, help_text="In place of `roles`: the seed picks them."
    )
    layout = LayoutField(
        required=False, allow_null=True, help_text="A name, or rows of `#` (tile) and `.` (sea)."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Add `setup`, an engine.Setup, and `seed_is_secret`."""
        seed, roles, players = attrs.get("seed"), attrs.get("roles"), attrs.get("players")
        try:
            setup = engine.Setup.parse(
                services.secret_seed() if seed is None else seed,
                attrs["difficulty"],
                roles=roles,
                players=players,
                layout=attrs.get("layout"),
            )
        except engine.BadSetup as error:
            party = "players" if roles is None and players is not None else "roles"
            named = (field for field in ("seed", "difficulty", "layout") if field in error.code)
            fault = {next(named, party): explain(error)}
            raise serializers.ValidationError(fault, error.code) from None
        if players not in (None, len(setup.roles)):
            fault = {"players": _("This is not the number of roles that were given.")}
            raise serializers.ValidationError(fault, "party-mismatch")
        return {**attrs, "setup": setup, "seed_is_secret": seed is None}


class NewGameSerializer(SetupSerializer):
    seats = serializers.DictField(
        child=serializers.CharField(),
        required=False,
        help_text="In place of `roles`, in order: role → `me`, `open`, `lobby` or `bot:LEVEL`.",
    )
    pace = serializers.ChoiceField(Game.Pace.values, default=Game.Pace.LIVE.value)
    turn_seconds = serializers.IntegerField(
        min_value=10, max_value=7 * 24 * 3600, allow_null=True, default=None, help_text="The clock."
    )
    bot_pace = serializers.ChoiceField(Game.BotPace.values, default=Game.BotPace.NORMAL.value)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """For a table, add `plan`: each role's occupant."""
        if "seats" not in attrs:
            return super().validate(attrs)
        if attrs.get("roles") is not None:
            fault = {"seats": _("Give either seats or roles, not both.")}
            raise serializers.ValidationError(fault, "seats-and-roles")
        attrs = super().validate({**attrs, "roles": list(attrs["seats"])})
        occupants = map(read_occupant, attrs["seats"].values())
        return {**attrs, "plan": dict(zip(attrs["setup"].roles, occupants, strict=True))}


@extend_schema_field({"type": "string", "example": "pilot fly c3"})
class MoveField(RawField):
    def to_internal_value(self, data: Any) -> str:
        # Whatever isn't text is no move either, and the engine says so with its own code.
        return data if isinstance(data, str) else json.dumps(data)


class VersionSerializer(serializers.Serializer):
    version = serializers.IntegerField(
        min_value=-MAX_NUMBER,
        max_value=MAX_NUMBER,
        help_text="The version of the game that the caller saw.",
    )


class MoveSerializer(VersionSerializer):
    move = MoveField(help_text="One of the position's `legal` moves, in any case and spacing.")

"""The endpoints of shared tables. Making one is `POST games/` with `seats`."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import member
from fiweb.api import error_responses
from games.access import find_game
from games.api.replies import GameSerializer
from games.api.views import game_response, read
from games.models import Game
from games.multiplayer import invitations, player_requests, seats

REPLIES = {200: GameSerializer, **error_responses(400, 403, 404, 409, 422)}


class JoinSerializer(serializers.Serializer):
    invite = serializers.CharField(
        default="", allow_blank=True, help_text="Not needed for a seat in the lobby."
    )
    role = serializers.CharField(min_length=1)


class GiveSeatSerializer(serializers.Serializer):
    role = serializers.CharField(min_length=1)
    to = serializers.CharField(min_length=1, help_text="`me`, `open`, `lobby` or `bot:LEVEL`.")


class InviteSerializer(serializers.Serializer):
    name = serializers.CharField(min_length=1, max_length=150, help_text="The player to invite.")


class PauseSerializer(serializers.Serializer):
    wanted = serializers.BooleanField()


class BotPaceSerializer(serializers.Serializer):
    bot_pace = serializers.ChoiceField(Game.BotPace.values)


class JoinView(APIView):
    @extend_schema(operation_id="join_table", request=JoinSerializer, responses=REPLIES)
    def post(self, request: Request, game_id: str) -> Response:
        """Take an empty seat. The game starts when none is left."""
        asked = read(request, JoinSerializer)
        game = seats.join(member(request), game_id, asked["role"], asked["invite"])
        return game_response(request, game)


class LeaveView(APIView):
    @extend_schema(operation_id="leave_table", request=None, responses=REPLIES)
    def post(self, request: Request, game_id: str) -> Response:
        """Give up the caller's seats. The last person to leave ends the game."""
        return game_response(request, seats.leave(member(request), game_id))


class GiveSeatView(APIView):
    @extend_schema(operation_id="give_seat", request=GiveSeatSerializer, responses=REPLIES)
    def post(self, request: Request, game_id: str) -> Response:
        """Before the start the host may give away any seat; later, one that is empty or late."""
        asked = read(request, GiveSeatSerializer)
        game = seats.give_seat(member(request), game_id, asked["role"], asked["to"])
        return game_response(request, game)


class InviteView(APIView):
    @extend_schema(operation_id="invite_to_table", request=InviteSerializer, responses=REPLIES)
    def post(self, request: Request, game_id: str) -> Response:
        """The host sends a player the table's link, as a notification. A seat must be empty."""
        invitations.invite(member(request), game_id, read(request, InviteSerializer)["name"])
        return game_response(request, find_game(game_id))


class PauseView(APIView):
    @extend_schema(operation_id="want_pause", request=PauseSerializer, responses=REPLIES)
    def post(self, request: Request, game_id: str) -> Response:
        """Ask for a pause before teammates' floods while holding a special card, or stop asking."""
        wanted = read(request, PauseSerializer)["wanted"]
        return game_response(request, player_requests.want_pause(member(request), game_id, wanted))


class BotPaceView(APIView):
    @extend_schema(operation_id="set_bot_pace", request=BotPaceSerializer, responses=REPLIES)
    def post(self, request: Request, game_id: str) -> Response:
        """The host chooses how long the table's bots wait between their moves."""
        pace = read(request, BotPaceSerializer)["bot_pace"]
        return game_response(request, player_requests.set_bot_pace(member(request), game_id, pace))


class RematchView(APIView):
    @extend_schema(operation_id="rematch", request=None, responses=REPLIES)
    def post(self, request: Request, game_id: str) -> Response:
        """The same party on a new island: makes that table, or joins it."""
        return game_response(request, seats.rematch(member(request), game_id))

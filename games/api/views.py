"""The game endpoints. Each reads its input, calls one service and answers with the game."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from accounts.players import member, viewer
from fiweb.api import error_responses
from games import access, services
from games.api.replies import GameSerializer, MeSerializer, RecordSerializer
from games.api.serializers import MoveSerializer, NewGameSerializer, VersionSerializer
from games.models import Game
from games.multiplayer.seats import create_table


def game_response(request: Request, game: Game, status: int = 200) -> Response:
    return Response(GameSerializer(game, context={"request": request}).data, status)


def read(request: Request, kind: type[Serializer]) -> dict[str, Any]:
    serializer = kind(data=request.data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


def _visible_game(request: Request, game_id: str) -> Game:
    return access.game_for(viewer(request), game_id)


class GamesView(GenericAPIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        operation_id="list_games",
        responses={200: GameSerializer(many=True), **error_responses(404)},
    )
    def get(self, request: Request) -> Response:
        """The caller's games, newest first."""
        mine = Game.objects.played_by(member(request)).order_by("-created_at", "pk")
        games = [
            services.expire(game.pk) if game.is_overdue else game
            for game in self.paginate_queryset(mine) or ()
        ]
        reply = GameSerializer(games, many=True, context={"request": request})
        return self.get_paginated_response(reply.data)

    @extend_schema(
        operation_id="create_game",
        request=NewGameSerializer,
        responses={201: GameSerializer, **error_responses(400, 403)},
    )
    def post(self, request: Request) -> Response:
        """Start a game in which the caller plays every role, or with `seats` a shared table."""
        asked = read(request, NewGameSerializer)
        setup, secret = asked["setup"], asked["seed_is_secret"]
        if "seats" in asked:
            pace = {key: asked[key] for key in ("pace", "turn_seconds", "bot_pace")}
            game = create_table(
                member(request), setup, asked["plan"], seed_is_secret=secret, **pace
            )
        else:
            game = services.create_game(setup, member(request), seed_is_secret=secret)
        return game_response(request, game, 201)


class GameView(APIView):
    @extend_schema(
        operation_id="get_game", responses={200: GameSerializer, **error_responses(403, 404)}
    )
    def get(self, request: Request, game_id: str) -> Response:
        """A game. While its challenge is open, only its players may see it."""
        return game_response(request, _visible_game(request, game_id))


class MovesView(APIView):
    @extend_schema(
        operation_id="play_move",
        request=MoveSerializer,
        responses={200: GameSerializer, **error_responses(400, 403, 404, 409, 422)},
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Play one move. The last accepted request, sent again, is not played twice."""
        asked = read(request, MoveSerializer)
        played = services.play_move(member(request), game_id, asked["version"], asked["move"])
        return game_response(request, played.game)


class UndoView(APIView):
    @extend_schema(
        operation_id="undo_move",
        request=VersionSerializer,
        responses={200: GameSerializer, **error_responses(400, 403, 404, 409, 422)},
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Take back the last move, unless it drew a card."""
        version = read(request, VersionSerializer)["version"]
        return game_response(request, services.undo(member(request), game_id, version).game)


class ResignView(APIView):
    @extend_schema(
        operation_id="resign_game",
        request=None,
        responses={200: GameSerializer, **error_responses(403, 404, 422)},
    )
    def post(self, request: Request, game_id: str) -> Response:
        """End the game, scored as it stands."""
        return game_response(request, services.resign(member(request), game_id))


class RecordView(APIView):
    @extend_schema(
        operation_id="get_record", responses={200: RecordSerializer, **error_responses(403, 404)}
    )
    def get(self, request: Request, game_id: str) -> Response:
        """The game's set-up and moves. Refused while its seed is secret."""
        return Response(access.open_record(_visible_game(request, game_id)).to_json())


class MeView(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(operation_id="get_me", responses={200: MeSerializer, **error_responses()})
    def get(self, request: Request) -> Response:
        """Whose token this is, and whether it can only read."""
        return Response(MeSerializer(member(request), context={"request": request}).data)

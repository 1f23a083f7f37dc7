"""The ladder's endpoints. Its games are played through the ordinary game endpoints."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import member
from fiweb.api import error_responses
from games.api.replies import GameSerializer
from games.api.views import game_response
from leaderboards.botladder import services


class RungSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    owner = serializers.CharField(allow_null=True, help_text="Null for one of the site's bots.")
    games = serializers.IntegerField()
    escapes = serializers.IntegerField()
    points = serializers.IntegerField(help_text="The sum of its scores.")


class LadderView(GenericAPIView):
    @extend_schema(
        operation_id="get_bot_ladder",
        responses={200: RungSerializer(many=True), **error_responses(404)},
    )
    def get(self, request: Request) -> Response:
        """This week's bot ladder, best first."""
        rungs: Any = services.rungs(services.this_week())  # any sequence can be paged
        page = self.paginate_queryset(rungs)
        return self.get_paginated_response(RungSerializer(page, many=True).data)


class NextGameView(APIView):
    @extend_schema(
        operation_id="next_ladder_game",
        request=None,
        responses={200: GameSerializer, 201: GameSerializer, **error_responses(403, 409)},
    )
    def post(self, request: Request) -> Response:
        """A bot account's unfinished game (200) or its next one (201). 409 after the last."""
        game, is_new = services.next_game(member(request))
        return game_response(request, game, 201 if is_new else 200)


urlpatterns = [
    path("", LadderView.as_view(), name="bot_ladder"),
    path("next/", NextGameView.as_view(), name="next_ladder_game"),
]

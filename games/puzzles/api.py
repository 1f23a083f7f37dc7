"""The puzzles' endpoints."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import member, viewer
from fiweb.api import error_responses
from games.api.replies import PositionSerializer
from games.api.views import read
from games.bots.puzzles.themes import Theme
from games.engine import position_to_json
from games.puzzles import access, choosing, services
from games.puzzles.models import Puzzle

MOST_MOVES = 50  # far more than a turn has room for
THEMES = [str(theme) for theme in Theme]


class PuzzleSerializer(serializers.Serializer):
    id = serializers.CharField()
    position = serializers.SerializerMethodField()
    rating = serializers.IntegerField(source="skill.value")

    @extend_schema_field(PositionSerializer)
    def get_position(self, puzzle: Puzzle) -> dict[str, Any]:
        return position_to_json(puzzle.position)


class PuzzleThemeSerializer(serializers.Serializer):
    theme = serializers.ChoiceField(THEMES, required=False)


class PuzzleMovesSerializer(serializers.Serializer):
    moves = serializers.ListField(
        child=serializers.CharField(min_length=1),
        max_length=MOST_MOVES,
        help_text="Up to the first draw or the escape. A closing draw may be left out.",
    )


class PuzzleVerdictSerializer(serializers.Serializer):
    solved = serializers.BooleanField()
    best = serializers.ListField(child=serializers.CharField(), help_text="Without the draw.")
    themes = serializers.ListField(child=serializers.ChoiceField(THEMES))
    why = serializers.CharField(allow_null=True, help_text="What is wrong with the moves.")
    player_rating = serializers.IntegerField(help_text="The caller's puzzle rating now.")
    rating_change = serializers.IntegerField(
        allow_null=True, help_text="Null unless this is the first attempt, or that sent twice."
    )


FOUND = {200: PuzzleSerializer, **error_responses(404)}


class TodayView(APIView):
    @extend_schema(operation_id="get_daily_puzzle", responses=FOUND)
    def get(self, request: Request) -> Response:
        """The puzzle of the day, by UTC."""
        return Response(PuzzleSerializer(choosing.todays_puzzle()).data)


class NextView(APIView):
    @extend_schema(
        operation_id="get_next_puzzle",
        parameters=[PuzzleThemeSerializer],
        responses={**FOUND, **error_responses(400)},
    )
    def get(self, request: Request) -> Response:
        """One that the caller hasn't tried, near their rating."""
        asked = PuzzleThemeSerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        theme = asked.validated_data.get("theme")
        puzzle = choosing.next_puzzle(viewer(request), theme and Theme(theme))
        return Response(PuzzleSerializer(puzzle).data)


class PuzzleView(APIView):
    @extend_schema(operation_id="get_puzzle", responses=FOUND)
    def get(self, request: Request, puzzle_id: str) -> Response:
        """A puzzle. One made from somebody's mistake is only theirs."""
        return Response(PuzzleSerializer(access.puzzle_for(viewer(request), puzzle_id)).data)


class AttemptView(APIView):
    @extend_schema(
        operation_id="attempt_puzzle",
        request=PuzzleMovesSerializer,
        responses={200: PuzzleVerdictSerializer, **error_responses(400, 403, 404, 422)},
    )
    def post(self, request: Request, puzzle_id: str) -> Response:
        """Have a turn judged. Only the first attempt is rated."""
        player = member(request)
        puzzle = access.puzzle_for(player, puzzle_id)
        line = services.whole_line(puzzle.position, read(request, PuzzleMovesSerializer)["moves"])
        judged = services.attempt(player, puzzle, line)
        verdict = {
            "solved": judged.solved,
            "best": puzzle.solutions[0],
            "themes": puzzle.themes,
            "why": judged.why or None,
            "player_rating": judged.solver.skill.value,
            "rating_change": judged.rating_change,
        }
        return Response(PuzzleVerdictSerializer(verdict).data)


urlpatterns = [
    path("today/", TodayView.as_view(), name="daily_puzzle"),
    path("next/", NextView.as_view(), name="next_puzzle"),
    path("<slug:puzzle_id>/", PuzzleView.as_view(), name="puzzle"),
    path("<slug:puzzle_id>/attempt/", AttemptView.as_view(), name="attempt_puzzle"),
]

"""The endpoints of players and their ratings."""

from datetime import date
from typing import Any, cast

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from fiweb.api import error_responses
from games.api.replies import NameField
from games.rating_method import Skill
from leaderboards.api.periods import WHO
from leaderboards.api.players import ProfileSerializer, ResultsView
from leaderboards.clubs import friends
from leaderboards.ratings import history
from leaderboards.ratings.ladder import RatingLadder, Rung
from leaderboards.ratings.models import RatingChange
from leaderboards.views.paging import followed_if_asked


class PlayerSerializer(ProfileSerializer):
    rating = serializers.SerializerMethodField(help_text="Null until their first rated contest.")
    margin = serializers.SerializerMethodField(help_text="The ± of the rating.")
    provisional = serializers.SerializerMethodField(help_text="Too unsure for a rank, or unrated.")
    rating_rank = serializers.SerializerMethodField(help_text="On the ladder.")

    @property
    def skill(self) -> Skill | None:
        return cast(Skill | None, self.context["skill"])

    def get_rating(self, player: object) -> int | None:
        return self.skill.value if self.skill else None

    def get_margin(self, player: object) -> int | None:
        return self.skill.margin if self.skill else None

    def get_provisional(self, player: object) -> bool:
        return self.skill is None or self.skill.is_provisional

    def get_rating_rank(self, player: object) -> int | None:
        return history.rank_of(self.skill) if self.skill else None


class RatingChangeSerializer(serializers.Serializer):
    day = serializers.SerializerMethodField(help_text="Null for an event by invitation.")
    challenge = serializers.CharField(
        source="contest.daily_id", allow_null=True, help_text="If the contest was a daily."
    )
    event = serializers.SerializerMethodField(help_text="If it was an event that is open to all.")
    title = serializers.SerializerMethodField(help_text="Null for an event by invitation.")
    rank = serializers.IntegerField(source="place")
    field = serializers.IntegerField(source="contest.size", help_text="How many were rated in it.")
    rating = serializers.IntegerField(source="skill.value", help_text="After it.")
    margin = serializers.IntegerField(source="skill.margin")
    change = serializers.IntegerField(source="gain")

    def get_day(self, change: RatingChange) -> date | None:
        return history.open_day(change.contest)

    def get_event(self, change: RatingChange) -> str | None:
        event = history.open_event(change.contest)
        return event.pk if event else None

    def get_title(self, change: RatingChange) -> str | None:
        named = change.contest.daily or history.open_event(change.contest)
        return str(named) if named else None


class RatedPlayerSerializer(serializers.Serializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null while provisional.")
    name = NameField()
    rating = serializers.IntegerField(source="score")
    margin = serializers.IntegerField()
    provisional = serializers.SerializerMethodField()

    def get_provisional(self, rung: Rung) -> bool:
        return rung.rank is None


class PlayerView(APIView):
    @extend_schema(
        operation_id="get_player", responses={200: PlayerSerializer, **error_responses(404)}
    )
    def get(self, request: Request, name: str) -> Response:
        """A player's profile. To an outsider, a child doesn't exist."""
        player = friends.find_player(name)
        latest = history.changes_of(player).first()
        return Response(PlayerSerializer(player, context={"skill": latest and latest.skill}).data)


class RatingChangesView(GenericAPIView):
    @extend_schema(
        operation_id="list_player_ratings",
        responses={200: RatingChangeSerializer(many=True), **error_responses(404)},
    )
    def get(self, request: Request, name: str) -> Response:
        """Their rating after each contest, the latest first."""
        page = self.paginate_queryset(history.changes_of(friends.find_player(name)))
        return self.get_paginated_response(RatingChangeSerializer(page, many=True).data)


class LadderView(GenericAPIView):
    @extend_schema(
        operation_id="get_rating_ladder",
        parameters=[WHO],
        responses={200: RatedPlayerSerializer(many=True), **error_responses(404)},
    )
    def get(self, request: Request) -> Response:
        """Everyone who has a rating, best first."""
        page = self.paginate_queryset(cast(Any, followed_if_asked(request, RatingLadder())))
        return self.get_paginated_response(RatedPlayerSerializer(page, many=True).data)


urlpatterns = [
    path("players/<str:name>/", PlayerView.as_view(), name="player"),
    path("players/<str:name>/results/", ResultsView.as_view(), name="player_results"),
    path("players/<str:name>/ratings/", RatingChangesView.as_view(), name="player_ratings"),
    path("ratings/", LadderView.as_view(), name="ratings"),
]

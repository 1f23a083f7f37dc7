"""The endpoint of the flags that wait for a judge."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.players import member
from fiweb.api import error_responses
from games.api.replies import NameField
from leaderboards.fairplay import review
from leaderboards.fairplay.models import Flag


class FlagSerializer(serializers.Serializer):
    id = serializers.CharField()
    name = NameField(source="attempt.user.visible_name")
    sign = serializers.SerializerMethodField(
        help_text="`bot` for play like any of the site's bots, `foresight` or `likeness`."
    )
    challenge = serializers.CharField(source="attempt.challenge_id")

    def get_sign(self, flag: Flag) -> str:
        return "bot" if flag.kind == Flag.Kind.AGREEMENT else flag.kind


class FlagsView(GenericAPIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        operation_id="list_flags",
        responses={200: FlagSerializer(many=True), **error_responses(404)},
    )
    def get(self, request: Request) -> Response:
        """The open fair-play flags that the caller may judge, of the latest challenge first."""
        flags = review.to_judge(member(request)).select_related("attempt__user")
        page = self.paginate_queryset(flags.order_by(*review.LATEST_FIRST))
        return self.get_paginated_response(FlagSerializer(page, many=True).data)


urlpatterns = [path("", FlagsView.as_view(), name="flags")]

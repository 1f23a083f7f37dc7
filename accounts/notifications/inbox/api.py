"""The notification endpoints."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.notifications import services
from accounts.notifications.inbox.reading import inbox_of
from accounts.notifications.models import find_teammates
from accounts.notifications.notice import Kind
from accounts.players import member
from fiweb.api import error_responses
from fiweb.api.limits import Pages

MAX_IDS = 1000


class NotificationSerializer(serializers.Serializer):
    id = serializers.CharField()
    kind = serializers.ChoiceField(Kind.values)
    text = serializers.CharField(help_text="Plain text, in the caller's language.")
    url = serializers.CharField(help_text="The page that it leads to, as a path on this site.")
    created_at = serializers.DateTimeField()
    read = serializers.BooleanField(
        source="is_read", help_text="Also true of one that no longer applies."
    )


class ReadSerializer(serializers.Serializer):
    ids = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        max_length=MAX_IDS,
        help_text="Without it, all are read. An id that is not the caller's is ignored.",
    )


class UnreadSerializer(serializers.Serializer):
    unread = serializers.IntegerField()


class InboxPages(Pages):
    def get_paginated_response_schema(self, schema: Any) -> dict[str, Any]:
        whole = super().get_paginated_response_schema(schema)
        whole["properties"]["unread"] = {"type": "integer", "example": 2}
        whole["required"].append("unread")
        return whole


class NotificationsView(GenericAPIView):
    permission_classes = [IsAuthenticated]
    pagination_class = InboxPages

    @extend_schema(
        operation_id="list_notifications",
        responses={200: NotificationSerializer(many=True), **error_responses(404)},
    )
    def get(self, request: Request) -> Response:
        """The caller's inbox, newest first. `unread` counts over all of its pages."""
        rows = inbox_of(member(request))
        page = find_teammates(self.paginate_queryset(rows) or ())
        response = self.get_paginated_response(NotificationSerializer(page, many=True).data)
        response.data["unread"] = rows.unread().count()
        return response


class ReadView(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        operation_id="read_notifications",
        request=ReadSerializer,
        responses={200: UnreadSerializer, **error_responses(400, 403)},
    )
    def post(self, request: Request) -> Response:
        """Mark some as read, or all. The answer says how many are still unread."""
        asked = ReadSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        services.mark_read(member(request), asked.validated_data.get("ids"))
        return Response({"unread": inbox_of(member(request)).unread().count()})


urlpatterns = [
    path("", NotificationsView.as_view(), name="notifications"),
    path("read/", ReadView.as_view(), name="read_notifications"),
]

from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView

from fiweb.api.docs import KeptSchemaGenerator
from games.api import tables, views
from games.streams import GameStreamView

urlpatterns = [
    path("games/", views.GamesView.as_view(), name="games"),
    path("games/<slug:game_id>/", views.GameView.as_view(), name="game"),
    path("games/<slug:game_id>/moves/", views.MovesView.as_view(), name="moves"),
    path("games/<slug:game_id>/undo/", views.UndoView.as_view(), name="undo"),
    path("games/<slug:game_id>/resign/", views.ResignView.as_view(), name="resign"),
    path("games/<slug:game_id>/record/", views.RecordView.as_view(), name="record"),
    path("games/<slug:game_id>/stream/", GameStreamView.as_view(), name="stream"),
    path("games/<slug:game_id>/join/", tables.JoinView.as_view(), name="join"),
    path("games/<slug:game_id>/leave/", tables.LeaveView.as_view(), name="leave"),
    path("games/<slug:game_id>/seats/", tables.GiveSeatView.as_view(), name="give_seat"),
    path("games/<slug:game_id>/invite/", tables.InviteView.as_view(), name="invite_to_table"),
    path("games/<slug:game_id>/pause/", tables.PauseView.as_view(), name="pause"),
    path("games/<slug:game_id>/bot-pace/", tables.BotPaceView.as_view(), name="bot_pace"),
    path("games/<slug:game_id>/rematch/", tables.RematchView.as_view(), name="rematch"),
    path("me/", views.MeView.as_view(), name="me"),
    path(
        "schema/",
        SpectacularJSONAPIView.as_view(generator_class=KeptSchemaGenerator),
        name="schema",
    ),
]

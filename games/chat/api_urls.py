from django.urls import path

from games.chat import api

CHAT = "games/<slug:game_id>/chat/"

urlpatterns = [
    path(CHAT, api.LinesView.as_view()),
    path(CHAT + "<slug:line_id>/mute/", api.MuteView.as_view()),
    path(CHAT + "<slug:line_id>/block/", api.BlockView.as_view()),
    path(CHAT + "<slug:line_id>/report/", api.ReportView.as_view()),
    path("blocks/", api.IgnoresView.as_view()),
    path("blocks/<slug:block_id>/", api.IgnoreView.as_view()),
]

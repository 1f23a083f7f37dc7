from django.contrib import admin
from django.urls import include, path

from fiweb.api import docs
from fiweb.previews.views import picture

api = [
    path("", include("games.api.urls")),
    path("", include("games.chat.api_urls")),
    path("", include("leaderboards.api.periods")),
    path("", include("leaderboards.events.api.club")),
    path("", include("leaderboards.ratings.api")),
    path("bot-ladder/", include("leaderboards.botladder.api")),
    path("challenges/", include("leaderboards.api.urls")),
    path("clubs/", include("leaderboards.api.clubs")),
    path("clubs/<slug:club_id>/members/", include("leaderboards.managed_accounts.api")),
    path("duels/", include("leaderboards.duels.api")),
    path("events/", include("leaderboards.events.api.urls")),
    path("flags/", include("leaderboards.fairplay.api")),
    path("notifications/", include("accounts.notifications.inbox.api")),
    path("puzzles/", include("games.puzzles.api")),
]

urlpatterns = [
    path("", include("leaderboards.urls")),
    path("", include("leaderboards.events.urls")),
    path("", include("leaderboards.ratings.urls")),
    path("", include("leaderboards.fairplay.urls")),
    path("", include("leaderboards.staff.urls")),
    path("", include("games.urls")),
    path("", include("games.chat.urls")),
    path("", include("games.coach.urls")),
    path("", include("games.races.urls")),
    path("", include("leaderboards.botladder.urls")),
    path("", include("accounts.operating.urls")),
    path("", include("fiweb.installing.urls")),
    path("clubs/<slug:club_id>/", include("leaderboards.managed_accounts.urls")),
    path("duels/", include("leaderboards.duels.urls")),
    path("puzzles/", include("games.puzzles.urls")),
    path("accounts/push/", include("accounts.notifications.push.urls")),
    path("accounts/", include("accounts.urls")),
    path("notifications/", include("accounts.notifications.inbox.urls")),
    path("admin/", admin.site.urls),
    path("api/docs/", docs.page, name="api_docs"),
    path("api/v1/", include((api, "api"))),
    path("preview.png", picture, name="preview_picture"),
    path("<path:page>preview.png", picture, name="preview_picture"),
]

handler400 = "fiweb.http.error_pages.bad_request"
handler403 = "fiweb.http.error_pages.forbidden"
handler404 = "fiweb.http.error_pages.not_found"
handler500 = "fiweb.http.error_pages.server_error"

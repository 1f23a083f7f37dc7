from django.contrib import admin
from django.urls import include, path

api = [
    path("", include("games.api.urls")),
]

urlpatterns = [
    path("", include("leaderboards.urls")),
    path("", include("games.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include((api, "api"))),
    path("i18n/", include("django.conf.urls.i18n")),
]

handler400 = "fiweb.errors.bad_request"
handler403 = "fiweb.errors.forbidden"
handler404 = "fiweb.errors.not_found"
handler500 = "fiweb.errors.server_error"

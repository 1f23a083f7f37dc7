"""A signed-in user writes one row, and gets a line of HTML."""

from itertools import count

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path

from accounts.backends import PeopleBackend
from games.models import Move

settings.MIDDLEWARE.remove("allauth.account.middleware.AccountMiddleware")
del PeopleBackend.get_user  # leaves Django's own

TEMPLATE = engines["django"].from_string("<p>{{ user }} wrote {{ row.text }}.</p>")
numbers = count(1)


@login_required
def write(request: HttpRequest, game_id: str) -> HttpResponse:
    row = Move.objects.create(game_id=game_id, number=next(numbers), text=request.POST["move"])
    return HttpResponse(TEMPLATE.render({"row": row}, request))


urlpatterns = [path("games/<slug:game_id>/play/", write)]

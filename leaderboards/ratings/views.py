from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import rating_method
from leaderboards.ratings.ladder import RatingLadder
from leaderboards.views.paging import leaderboard_page


@require_safe
def ladder(request: HttpRequest) -> HttpResponse:
    context = {
        **leaderboard_page(request, RatingLadder()),
        "start": rating_method.NEWCOMER.value,
        "provisional_margin": rating_method.PROVISIONAL_MARGIN,
    }
    return render(request, "ratings/ladder.html", context)

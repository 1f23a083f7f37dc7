"""The hint on the game page, and the review's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from accounts.players import current_player
from fiweb.http.refusals import Refusal
from games.access import game_for
from games.coach import services
from games.coach.models import Job, Review
from games.coach.presenter import HintPanel, hint_panel, progress_of
from games.coach.report import Report
from games.guests import player_or_newcomer
from games.house_bots.levels import why_no_reviews
from games.views.requests import is_htmx, required_player, show_or_submit


@show_or_submit
@never_cache
def hint(request: HttpRequest, game_id: str) -> HttpResponse:
    """POST asks for a hint. Both answer with the hint as it stands, or 204 if there is none."""
    try:
        player = required_player(request)
        if request.method == "POST":
            services.ask_hint(player, game_id)
        game = game_for(player, game_id)
    except Refusal as refusal:
        panel = HintPanel(refusal.detail)
        return render(request, "coach/hint.html", {"hint": panel}, status=refusal.status)
    found = services.current_hint(game) if game.is_played_by(player) else None
    if found is None:
        return HttpResponse(status=204)
    hint, moves = found
    return render(request, "coach/hint.html", {"hint": hint_panel(hint, game.position, moves)})


@show_or_submit
@never_cache
@vary_on_headers("HX-Request")
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer = current_player(request)
    game = game_for(viewer, game_id)
    services.check_reviewable(game)
    refusal = None
    if request.method == "POST":
        try:
            with player_or_newcomer(request) as player:
                services.ask_review(player, game, redo="redo" in request.POST)
            return redirect("review", game.pk)
        except Refusal as error:
            refusal = error
    review = Review.objects.filter(game=game).first()
    context = {"game": game, "review": review, "progress": review and progress_of(review)}
    if is_htmx(request):
        if review and review.is_pending:
            return render(request, "coach/review.html#progress", context)
        return HttpResponseClientRefresh()
    is_done = review and review.status == Job.Status.DONE
    report = Report(review, services.par_game(game)) if review and is_done else None
    is_own = game.is_played_by(viewer) and game.origin != game.Origin.BRANCH
    page = {
        **context,
        "report": report,
        "refusal": refusal,
        "why_no_reviews": why_no_reviews(),
        "gives_puzzles": is_own and not game.is_sealed,
    }
    return render(request, "coach/review.html", page, status=refusal.status if refusal else 200)

"""The puzzles' pages. A puzzle's or a lesson's moves are posted to its own address."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.players import current_player
from fiweb.http.refusals import NotFound
from games.bots.puzzles.themes import Theme
from games.engine import Role
from games.guests import player_or_newcomer
from games.house_bots.levels import why_no_reviews
from games.puzzles import access, choosing, mistakes, presenter, services
from games.puzzles.lessons import LESSONS
from games.puzzles.table import Try
from games.views.requests import clamp, is_htmx, required_player, show_or_submit, whole_number

MISTAKES_LISTED = 30


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "puzzles/index.html", presenter.overview(current_player(request)))


@require_safe
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    return redirect(choosing.todays_puzzle())


@require_safe
@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    theme = _theme(request)
    url = choosing.next_in_run(current_player(request), theme).get_absolute_url()
    return redirect(f"{url}?{urlencode({'theme': theme})}" if theme else url)


@show_or_submit
@never_cache
@vary_on_headers("HX-Request")
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    viewer, theme = current_player(request), _theme(request)
    puzzle = access.puzzle_for(viewer, puzzle_id)
    tried, page = Try(request, puzzle.position), presenter.PuzzlePage(puzzle, viewer, theme)
    heading = page.heading
    if not (tried.is_finished or tried.gives_up):
        return tried.show(heading)
    with player_or_newcomer(request) as player:
        judged = services.attempt(player, puzzle, None if tried.gives_up else tried.line)
    return tried.show(heading, page.ending(judged, is_shown=tried.gives_up))


@show_or_submit
@never_cache
@vary_on_headers("HX-Request")
def lesson(request: HttpRequest, role: str) -> HttpResponse:
    if role not in LESSONS:
        raise NotFound("no-such-lesson", _("There is no such lesson."))
    number = clamp(whole_number(request.GET, "task", 1), 1, len(LESSONS[Role(role)]))
    page = presenter.LessonPage(Role(role), number)
    tried = Try(request, page.task.position)
    if request.method == "POST" and page.task.is_done(tried.position):
        if page.is_last:
            with player_or_newcomer(request) as player:
                services.finish_lesson(player, page.role)
        return tried.show(page.heading, page.ending("solved"))
    if tried.gives_up or tried.is_finished:
        return tried.show(page.heading, page.ending("shown" if tried.gives_up else "wrong"))
    return tried.show(page.heading)


@show_or_submit
@never_cache
@vary_on_headers("HX-Request")
def own_mistakes(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        mistakes.prepare(required_player(request))
        return redirect("mistakes")
    context: dict[str, object] = {"why_no_reviews": why_no_reviews()}
    if player := current_player(request):
        context |= {
            "puzzles": list(mistakes.prepared(player).defer("facts", "lines")[:MISTAKES_LISTED]),
            "waiting": mistakes.waiting(player).count(),
            "unprepared": len(mistakes.unprepared(player)),
            "dropped": mistakes.dropped(player).count(),
        }
    return render(request, f"puzzles/mistakes.html{'#list' * is_htmx(request)}", context)


def _theme(request: HttpRequest) -> Theme | None:
    name = request.GET.get("theme")
    if name and name not in list(Theme):
        raise NotFound("no-such-theme", _("There is no such theme."))
    return Theme(name) if name else None

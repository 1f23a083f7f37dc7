"""The game page and the moves made on it."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh, retarget

from accounts.models import User
from accounts.players import current_player
from fiweb.http.refusals import Forbidden, Refusal
from games import services
from games.access import ClubOnly, find_game, game_for
from games.engine import Phase, legal_moves, start
from games.engine.steps import Step, steps_of
from games.links import island_url
from games.models import Game
from games.multiplayer import departures, invitations
from games.multiplayer.presenter import Company
from games.multiplayer.table_page import TablePage
from games.pacing import telling
from games.pacing.clock import mark_present
from games.presentation.game_page import GamePage
from games.presentation.labels import menu_labels
from games.presentation.missed_steps import steps_after
from games.presentation.narration import narrate, opening
from games.presentation.presenter import Board
from games.views.requests import is_htmx, required_player, whole_number


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer = current_player(request)
    try:
        game = game_for(viewer, game_id)
    except Forbidden as refusal:
        if is_htmx(request):
            return HttpResponseClientRefresh()
        if isinstance(refusal, ClubOnly):
            raise
        return _shut_out(request, viewer, find_game(game_id))
    if game.is_shared and viewer:
        mark_present(game, viewer)
        # A page that only asks for news has had all but the result when it was opened.
        if not is_htmx(request) or (game.has_ended and _is_behind(request.GET, game)):
            telling.seen(game, viewer)
    if is_htmx(request):
        return _catch_up(request, viewer, game)
    if game.is_shared and viewer and not game.is_played_by(viewer):
        departures.mark_read(game, viewer)
    if game.is_waiting:
        return render(request, "multiplayer/waiting.html", _company(request, viewer, game))
    return _show(request, viewer, game)


@require_POST
def play(request: HttpRequest, game_id: str) -> HttpResponse:
    """Takes `version` and one of `move`, `finish` (a draw that goes on drawing) or `undo`."""
    player, form = required_player(request), request.POST
    version = whole_number(form, "version")
    finishing = "finish" in form or "finishing" in form
    try:
        if "undo" in form:
            played = services.undo(player, game_id, version)
        else:
            text = form.get("finish") or form.get("move", "")
            played = services.play_move(player, game_id, version, text, then_draw=finishing)
    except Refusal as refusal:
        if is_htmx(request) and departures.has_left(find_game(game_id), player):
            return HttpResponseClientRefresh()
        game = game_for(player, game_id)
        if is_htmx(request) and not game.is_waiting:
            return _show(request, player, game, _steps_since(game, form), refusal=refusal)
        messages.error(request, refusal.detail)
        return redirect(game)
    if not is_htmx(request):
        return redirect(played.game)
    return _show(request, player, played.game, played.steps, finishing=finishing)


@require_POST
def resign(request: HttpRequest, game_id: str) -> HttpResponse:
    return redirect(services.resign(required_player(request), game_id))


def _shut_out(request: HttpRequest, viewer: User | None, game: Game) -> HttpResponse:
    """A sealed game. Someone who sat at its table before the start is told what has happened."""
    departure = departures.find(game, viewer)
    if departure is None:
        return render(request, "games/sealed.html", {"game": game}, status=403)
    departures.mark_read(game, departure.user)
    context = {"game": game, "sentence": departures.explain(departure)}
    return render(request, "multiplayer/unseated.html", context)


def _catch_up(request: HttpRequest, viewer: User | None, game: Game) -> HttpResponse:
    """Whatever has changed since the version and the company that the page says it shows."""
    seen = request.GET
    context = _company(request, viewer, game)
    company, seated = context["company"], str(int(context["mine"]))
    # The chat and the options come with a seat too, so gaining or losing one takes a new page.
    if ("waiting" in seen) != game.is_waiting or seen.get("seated", seated) != seated:
        return HttpResponseClientRefresh()
    if not game.is_waiting and _is_behind(seen, game):
        return _show(request, viewer, game, _steps_since(game, seen))
    if company and seen.get("paused_by", company.paused_by) != company.paused_by:
        return _show(request, viewer, game)
    if not company or seen.get("company") == company.digest:
        return HttpResponse(status=204)
    template = "multiplayer/waiting.html#company" if game.is_waiting else "multiplayer/reply.html"
    return retarget(render(request, template, context), "#company")


def _is_behind(seen: QueryDict, game: Game) -> bool:
    return seen.get("version") != str(game.version)


def _steps_since(game: Game, seen: QueryDict) -> list[Step]:
    """The moves that the page has missed, unless one of the changes since was not a move."""
    version, moves = whole_number(seen, "version", -1), whole_number(seen, "moves", -1)
    if moves < 0 or game.version - version != game.move_count - moves:
        return []
    return steps_after(game, moves)


def _company(
    request: HttpRequest, viewer: User | None, game: Game, steps: Sequence[Step] = ()
) -> dict[str, Any]:
    context: dict[str, Any] = {"game": game, "mine": game.is_played_by(viewer), "company": None}
    if game.is_shared:
        context["company"] = Company(game, viewer, steps=steps)
        if context["mine"]:
            # A template calls it, and most replies have no need to.
            context["invite_url"] = lambda: request.build_absolute_uri(invitations.link(game))
    return context


def _show(
    request: HttpRequest,
    viewer: User | None,
    game: Game,
    steps: Sequence[Step] = (),
    *,
    finishing: bool = False,
    refusal: Refusal | None = None,
) -> HttpResponse:
    """The page, or for htmx its board. After `steps`, only their part of the log is sent."""
    position, roles = game.position, game.roles_of(viewer)
    if steps:
        entries = narrate(steps, first_number=game.move_count - len(steps) + 1)
    else:
        setup = game.setup
        entries = [opening(start(setup).position), *narrate(steps_of(setup, game.log()))]
    legal = legal_moves(position) if roles and game.is_playing else []
    context = _company(request, viewer, game, steps)
    company, detail = context["company"], str(refusal.detail) if refusal else ""
    board = Board(
        position,
        moves=[move for move in legal if move.role in roles],
        others=[m for m in legal if m.role not in roles and game.seating[m.role].is_person],
        my_roles=roles if company else (),
    )
    if company:
        digest = (request.POST or request.GET).get("company", "")
        page: GamePage = TablePage(company, board, refusal=detail, seen_digest=digest)
    else:
        page = GamePage(game, board, is_player=context["mine"], refusal=detail)
    is_interrupted = position.phase in (Phase.DISCARD, Phase.SWIM)
    context |= {
        "page": page,
        "board": board,
        "prefix": "",  # a template is slow to find that a variable is missing
        "entries": entries,
        "whole_log": not steps,
        # Someone who has signed out, or opened their game in another browser, needs the way back.
        "sign_in_to": game.get_absolute_url() if viewer is None else "",
        # "End turn" goes on by itself once the discard or the swim that stopped it is settled.
        "finishing": finishing and is_interrupted and position.draws_left > 0,
    }
    if game.open_seed and (game.has_ended or not is_htmx(request)):
        context["island_url"] = request.build_absolute_uri(island_url(game.setup))
    if is_htmx(request):
        status = 200 if refusal is None else 409 if refusal.status == 409 else 422
        return render(request, "games/board/reply.html", context, status=status)
    return render(request, "games/game.html", {**context, "labels": menu_labels(position.roles)})

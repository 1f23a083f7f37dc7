"""The game page and the moves made on it."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.models import User
from accounts.players import current_player
from fiweb.refusals import Forbidden, Refusal
from games import services
from games.access import find_game, game_for
from games.engine import Phase, legal_moves, start
from games.engine.steps import Step, steps_of
from games.links import island_url
from games.models import Game
from games.table.labels import menu_labels
from games.table.narration import narrate, opening
from games.table.presenter import Table
from games.views.requests import is_htmx, whole_number


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer = current_player(request)
    try:
        game = game_for(viewer, game_id)
    except Forbidden:
        return render(request, "games/sealed.html", {"game": find_game(game_id)}, status=403)
    if is_htmx(request) and request.GET.get("version") == str(game.version):
        return HttpResponse(status=204)
    return _show(request, viewer, game)


@require_POST
def play(request: HttpRequest, game_id: str) -> HttpResponse:
    """Takes `version` and one of `move`, `finish` (a draw that goes on drawing) or `undo`."""
    player, form = _player(request), request.POST
    version = whole_number(form, "version")
    finishing = "finish" in form or "finishing" in form
    try:
        if "undo" in form:
            played = services.undo(player, game_id, version)
        else:
            text = form.get("finish") or form.get("move", "")
            played = services.play_move(player, game_id, version, text, then_draw=finishing)
    except Refusal as refusal:
        game = game_for(player, game_id)
        if is_htmx(request):
            return _show(request, player, game, refusal=refusal)
        messages.error(request, refusal.detail)
        return redirect(game)
    if not is_htmx(request):
        return redirect(played.game)
    return _show(request, player, played.game, played.steps, finishing=finishing)


@require_POST
def resign(request: HttpRequest, game_id: str) -> HttpResponse:
    return redirect(services.resign(_player(request), game_id))


def _player(request: HttpRequest) -> User:
    player = current_player(request)
    if player is None:
        raise Forbidden("signed-out", _("You have been signed out. Sign in to play on."))
    return player


def _show(
    request: HttpRequest,
    viewer: User | None,
    game: Game,
    steps: Sequence[Step] = (),
    *,
    finishing: bool = False,
    refusal: Refusal | None = None,
) -> HttpResponse:
    """The page, or for htmx its table. After `steps`, only their part of the log is sent."""
    position, mine = game.position, game.is_played_by(viewer)
    if steps:
        entries = narrate(steps, first_number=game.move_count - len(steps) + 1)
    else:
        setup = game.setup
        entries = [opening(start(setup).position), *narrate(steps_of(setup, game.log()))]
    context = {
        "game": game,
        "mine": mine,
        "table": Table(position, legal_moves(position) if mine and game.is_playing else ()),
        "entries": entries,
        "whole_log": not steps,
        "refusal": refusal,
        # "End turn" goes on by itself once the discard or the swim that stopped it is settled.
        "finishing": finishing and position.phase in (Phase.DISCARD, Phase.SWIM),
    }
    if game.open_seed and (game.has_ended or not is_htmx(request)):
        context["island_url"] = request.build_absolute_uri(island_url(game.setup))
    if is_htmx(request):
        status = refusal.status if refusal else 200
        return render(request, "games/table/reply.html", context, status=status)
    return render(request, "games/game.html", {**context, "labels": menu_labels(position.roles)})

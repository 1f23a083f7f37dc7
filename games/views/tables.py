"""The lobby, making and joining a table, and what is asked at one."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from accounts.mail.verification import Unverified
from accounts.notifications import addressees
from accounts.players import current_player
from fiweb.http import rate_limits
from fiweb.http.refusals import BadInput, Refusal
from games.access import find_game, known_game
from games.multiplayer import departures, guest_names, invitations, player_requests, seats
from games.multiplayer.forms import TableForm
from games.multiplayer.presenter import Company, open_tables, tables_of
from games.views.practice import setup_choices
from games.views.requests import is_htmx, required_player, show_or_submit


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def lobby(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        "lost_tables": [Company(each.game, player) for each in departures.unread(player)],
        "my_tables": sorted(tables_of(player), key=lambda company: not company.is_my_turn),
        "open_tables": open_tables(player),
    }
    return render(
        request, "multiplayer/lobby.html" + ("#tables" if is_htmx(request) else ""), context
    )


@show_or_submit
def new_table(request: HttpRequest) -> HttpResponse:
    viewer = current_player(request)
    form = TableForm(
        request.POST if request.method == "POST" else None,
        initial={"guest_name": guest_names.name_to_offer(request)},
        for_child=bool(viewer and viewer.is_child),
    )
    if form.is_valid():
        try:
            with guest_names.named_player(request) as host:
                return redirect(seats.create_table(host, form.setup, form.plan, **form.options))
        except guest_names.BadName as refusal:
            form.refuse("guest_name", refusal.detail)
        except Refusal as refusal:
            field = form.first_player if refusal.code == "no-seat-for-host" else None
            form.refuse(field, refusal.detail)
    context = {"form": form, **setup_choices()}
    return render(request, "multiplayer/new.html", context, status=400 if form.errors else 200)


@show_or_submit
@never_cache
def join(request: HttpRequest, game_id: str) -> HttpResponse:
    """Where an invitation leads. It shows the seats, and nothing of the island."""
    game, invite = known_game(current_player(request), game_id), request.GET.get("invite", "")
    refused, name_faults = None, []
    if request.method == "POST":
        try:
            with guest_names.named_player(request) as player:
                return redirect(seats.join(player, game_id, request.POST.get("role", ""), invite))
        except Unverified:
            raise  # its own page has the way on
        except guest_names.BadName as refusal:
            name_faults = [refusal.detail]
        except Refusal as refusal:
            refused, game = refusal, find_game(game_id)
    viewer = current_player(request)
    invited, free, has_page = seats.offer(game, viewer, invite)
    obstacle = seats.obstacle(game, viewer, invited) if has_page and free else None
    if refused and not (obstacle and obstacle.code == refused.code):
        messages.error(request, refused.detail)
    if not has_page:
        return redirect(game)
    offered = [] if obstacle else free
    context = {
        "game": game,
        "company": Company(game, viewer, offered),
        "free": offered,
        "obstacle": obstacle,
        "guest_name": guest_names.name_to_offer(request),
        "name_faults": name_faults,
    }
    return render(request, "multiplayer/join.html", context)


@require_POST
def invite(request: HttpRequest, game_id: str) -> HttpResponse:
    invitee = invitations.invite(required_player(request), game_id, request.POST.get("name", ""))
    messages.success(request, _("%(name)s has been invited.") % {"name": invitee.shown_name})
    return redirect("game", game_id)


@require_POST
def act(request: HttpRequest, game_id: str) -> HttpResponse:
    player, form = required_player(request), request.POST
    action = form.get("action")
    if action == "away":  # a hidden tab's script, which shows no answer and must leave no message
        with suppress(Refusal):
            player_requests.look_away(player, game_id)
        return HttpResponse(status=204)
    if action == "rematch":  # the route's other actions make no game
        rate_limits.spend("new-games", rate_limits.caller(request))
    try:
        match action:
            case "leave":
                seats.leave(player, game_id)
                messages.success(request, _("You have left the table."))
                return redirect("lobby")
            case "rematch":
                return redirect(seats.rematch(player, game_id))
            case "give":
                seats.give_seat(player, game_id, form.get("role", ""), form.get("to", ""))
            case "remove":
                seats.remove(player, game_id, form.get("role", ""))
            case "name":
                guest_names.rename(player, form.get("guest_name", ""))
                sentence = _("Others see you as {name}.")
                messages.success(request, sentence.format(name=player.shown_name))
            case "acknowledge":
                player_requests.acknowledge(player, game_id)
            case "pause":
                player_requests.want_pause(player, game_id, "on" in form)
            case "bot-pace":
                player_requests.set_bot_pace(player, game_id, form.get("bot_pace", ""))
            case "go-on":
                player_requests.go_on(player, game_id)
            case "ask-undo":
                player_requests.ask_undo(player, game_id)
            case "drop-undo":
                player_requests.drop_undo(player, game_id)
            case "mail":
                site = request.build_absolute_uri("/") if "on" in form else ""
                player_requests.want_mail(player, game_id, site)
                addressees.remember(request, player)
            case _:
                raise BadInput("unknown-action", _("That is not something a table can do."))
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        if is_htmx(request):
            return HttpResponseClientRefresh()
    if is_htmx(request):
        return HttpResponse(status=204, headers={"HX-Trigger": "table-changed"})
    return redirect("game", game_id)

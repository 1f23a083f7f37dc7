import re

import pytest
from django.urls import reverse
from django.utils import timezone

from fiweb.http.refusals import Conflict
from games import services
from games.models import Game
from games.multiplayer import player_requests, seats

FORM = {
    "difficulty": "normal",
    "layout": "classic",
    "pace": "live:",
    **{"seat1": "pilot", "player1": "me", "seat2": "diver", "player2": "bot:mate"},
    **{"player3": "open", "player4": "open"},
}


@pytest.mark.parametrize(
    ("chosen", "seconds"),
    [({}, 0.9 + 0.7), ({"bot_pace": "slow"}, 2 + 1), ({"bot_pace": "quick"}, 0.3 + 0.15)],
)
def test_a_bot_waits_as_long_as_the_table_has_chosen(
    player, client_of, play, time_machine, chosen, seconds
):
    time_machine.move_to(timezone.now(), tick=False)
    client_of(player).post(reverse("new_table"), {**FORM, "seed": "low tide", **chosen})
    game = Game.objects.get()
    while game.position.active == "pilot":
        game = play(player, game, "pilot draw")
    assert (game.bots_due_at - timezone.now()).total_seconds() == pytest.approx(seconds)


def test_only_the_host_changes_the_pace_and_the_next_host_can(table, player, stranger, client_of):
    game = table(pilot="me", diver="friend", engineer="bot:mate")
    host, friend = client_of(player), client_of(stranger)

    def choose(client, pace):
        form = {"action": "bot-pace", "bot_pace": pace}
        return client.post(reverse("table_action", args=[game.pk]), form, follow=True).text

    page = choose(friend, "slow")
    assert "Only the host can change" in page
    assert 'id="bot-pace"' not in page
    assert "Choose from: slow, normal, quick." in choose(host, "warp")
    assert re.search(r'<option value="quick"\s+selected>', choose(host, "quick"))
    seats.leave(player, game.pk)
    assert re.search(r'<option value="slow"\s+selected>', choose(friend, "slow"))


def test_the_api_sets_the_pace_and_a_rematch_keeps_it(player, client_of):
    def post(path, **data):
        return client_of(player).post(f"/api/v1/games/{path}", data, "application/json").json()

    plan = {"pilot": "me", "diver": "bot:mate"}
    assert post("", difficulty="novice", seats=plan)["table"]["bot_pace"] == "normal"
    game = post("", difficulty="novice", seats=plan, bot_pace="slow")
    assert game["table"]["bot_pace"] == "slow"
    changed = post(f"{game['id']}/bot-pace/", bot_pace="quick")
    assert (changed["table"]["bot_pace"], changed["version"]) == ("quick", game["version"])
    services.resign(player, game["id"])
    with pytest.raises(Conflict):
        player_requests.set_bot_pace(player, game["id"], "slow")
    assert post(f"{game['id']}/rematch/")["table"]["bot_pace"] == "quick"

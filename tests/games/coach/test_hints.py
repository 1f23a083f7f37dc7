from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from games import services as games
from games.coach import services, tasks
from games.coach.drawing import PlanDrawing
from games.coach.models import Hint
from games.engine import Move, Setup, Verb, legal_moves, state
from games.engine.chance import shuffle
from games.engine.steps import steps_of
from games.house_bots import thinking
from games.models import Game
from tests.games.engine.pictures import island
from tests.records import FOLDER, recorded, stored
from tests.searches import crash

pytestmark = pytest.mark.usefixtures("outbox", "search")


@pytest.fixture
def game(player):
    return games.create_game(Setup.parse("low tide", "normal", roles="pilot diver"), player)


def test_a_hint_lasts_while_it_is_followed(game, player, client_of, outbox):
    client, url = client_of(player), f"/games/{game.pk}/hint/"
    assert "thinking" in client.post(url).text
    client.post(url)
    assert outbox.work() == 1
    assert "This is mate" in client.get(url).text
    plan = Hint.objects.get().plan
    games.play_move(player, game.pk, 0, plan[0])
    assert [str(step.move) for step in client.get(url).context["plan"].steps] == plan[1:]
    games.undo(player, game.pk, 1)
    other = next(move for move in map(str, legal_moves(game.position)) if move != plan[0])
    games.play_move(player, game.pk, 2, other)
    assert client.get(url).status_code == 204


def answer_as_captain(monkeypatch):
    plan = SimpleNamespace(moves=[], chance=0.5, points=1499.6)
    monkeypatch.setattr(thinking, "analysis", lambda: SimpleNamespace(best_plan=lambda _: plan))


@pytest.mark.parametrize("has_moved", [False, True])
def test_captain_replaces_mates_plan_once_ready_unless_it_is_being_followed(
    game, player, client_of, outbox, search, monkeypatch, time_machine, has_moved
):
    client, url = client_of(player), f"/games/{game.pk}/hint/"
    client.post(url)
    outbox.work()
    meanwhile = client.get(url).text
    assert "captain isn&#x27;t ready" in meanwhile
    assert "data-pending" in meanwhile  # so the page asks again
    if has_moved:
        games.play_move(player, game.pk, 0, Hint.objects.get().plan[0])
    answer_as_captain(monkeypatch)
    search.loading.set_result(None)
    time_machine.move_to(timezone.now() + 2 * tasks.HINT_LATE)
    tasks.sweep()
    outbox.work()
    after = client.get(url).text
    assert ("captain could not answer" if has_moved else "Chance of escape: 50%") in after
    assert "data-pending" not in after


def test_asking_again_after_a_stand_in_asks_captain_and_is_free(
    game, player, client_of, outbox, search, monkeypatch
):
    monkeypatch.setitem(services.LIMITS, Hint, (1, 1))
    client, url = client_of(player), f"/games/{game.pk}/hint/"
    search.loading.set_result(None)
    monkeypatch.setattr(thinking, "analysis", lambda: SimpleNamespace(best_plan=crash))
    client.post(url)
    outbox.work()
    assert "captain could not answer" in client.get(url).text
    answer_as_captain(monkeypatch)
    client.post(url)
    outbox.work()
    assert "Expected score: 1500. Chance of escape: 50%" in client.post(url).text
    assert outbox == []


def test_captains_hint_has_a_chance(game, player, client_of, outbox, real_search):
    services.ask_hint(player, game.pk)
    outbox.work()
    assert 0.5 < Hint.objects.get().chance < 1
    assert "Chance of escape" in client_of(player).get(f"/games/{game.pk}/hint/").text


def test_hints_are_the_same_whatever_the_order_of_unseen_cards(
    game, player, client_of, outbox, search, monkeypatch
):
    asked = []

    def best_plan(position):
        asked.append(position)
        return SimpleNamespace(moves=tasks._stand_in_plan(position), chance=0.5, points=1499.6)

    def unseen_reversed(seed, label, items):
        order = shuffle(seed, label, items)
        seen = {"treasure/0": 0, "flood/0": state.FLOODED_AT_START}.get(label, len(order))
        return order[:seen] + order[seen:][::-1]

    def hint_for(game):
        client, url = client_of(player), f"/games/{game.pk}/hint/"
        client.post(url)
        outbox.work()
        return client.get(url).text

    search.loading.set_result(None)
    monkeypatch.setattr(thinking, "analysis", lambda: SimpleNamespace(best_plan=best_plan))
    first = hint_for(game)
    monkeypatch.setattr(state, "shuffle", unseen_reversed)
    other = games.create_game(game.setup, player)
    assert other.state.treasure_order != game.state.treasure_order
    assert other.state.flood_order != game.state.flood_order
    assert hint_for(other) == first
    assert asked == [game.position, game.position]


@pytest.mark.parametrize(
    "change", [{"origin": "ranked"}, {"origin": "race"}, {"origin": "ladder"}, {"invite": "x"}]
)
def test_only_solo_practice_has_hints(game, player, client_of, change):
    client = client_of(player)
    assert "ask-hint" in client.get(game.get_absolute_url()).text
    Game.objects.update(**change)
    assert client.post(f"/games/{game.pk}/hint/").status_code == 403
    assert not Hint.objects.exists()


def test_nobody_else_gets_a_hint(game, stranger, client, client_of):
    for other in (client, client_of(stranger)):
        assert other.post(f"/games/{game.pk}/hint/").status_code == 403


def test_a_guest_is_told_the_limit_and_when_it_lifts(client, monkeypatch, time_machine):
    monkeypatch.setitem(services.LIMITS, Hint, (9, 1))
    form = {"difficulty": "novice", "seat1": "any", "seat2": "any", "layout": "classic"}
    first, second = (client.post("/practice/", form).url + "hint/" for _ in range(2))
    assert client.post(first).status_code == 200
    time_machine.move_to(timezone.now() + timedelta(minutes=20, seconds=1))
    assert "Try again in 40 minutes. With an account" in client.post(second).text
    assert client.post(first).status_code == 200
    time_machine.shift(timedelta(minutes=40))
    assert client.post(second).status_code == 200


def test_a_lost_hint_is_queued_again(game, player, outbox, time_machine):
    hint = services.ask_hint(player, game.pk)
    outbox.clear()
    time_machine.move_to(timezone.now() + 2 * tasks.LATE)
    tasks.sweep()
    assert outbox == [(tasks.find_hint.name, (hint.pk,))]


def test_every_kind_of_move_is_drawn_inside_the_island_and_put_in_words(player):
    verbs = set()
    for path in FOLDER.glob("*.json"):
        for step in steps_of(recorded(path.stem).setup, stored(path.stem, player).log()):
            if step.move.verb is Verb.DRAW:
                continue
            drawing = PlanDrawing(step.before, [step.move])
            left, top, width, height = map(int, drawing.view_box.split())
            ((mark,), (sentence,)) = drawing.marks, drawing.sentences
            assert left < mark.x < left + width
            assert top < mark.y < top + height
            assert step.move.role.title() in sentence
            assert bool(drawing.arrows) == (step.before.pawns != step.after.pawns)
            verbs.add(step.move.verb)
    assert verbs == set(Verb) - {Verb.DRAW}


@pytest.mark.parametrize(
    ("party", "named"),
    [
        ("diver", "the Diver"),
        ("diver+pilot", "the Diver and the Pilot"),
        ("diver+messenger+pilot", "everyone but the Navigator"),
        ("diver+messenger+navigator+pilot", "everyone"),
    ],
)
def test_a_plan_names_a_helicopters_passengers_in_one_sentence(party, named):
    position = island("#DMNP  #:rock", hands={"pilot": "helicopter"}).position
    assert PlanDrawing(position, [Move.parse(f"pilot lift {party} b1")]).sentences == [
        f"The Pilot calls a helicopter. The helicopter takes {named} to Phantom Rock."
    ]

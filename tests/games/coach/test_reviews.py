from datetime import timedelta

import pytest
from django.utils import timezone

from games import services as games
from games.coach import services, tasks
from games.coach.decisions import Verdict, decisions_of, turns_of
from games.coach.models import Review
from games.coach.report import Report
from games.engine import Verb
from games.engine.steps import steps_of
from games.models import Game
from tests.records import recorded, stored
from tests.searches import crash

pytestmark = pytest.mark.usefixtures("outbox")


def verdict(turn, best, played, noise=0.03):
    return Verdict(0, turn, best, played, noise, [])


def test_the_cards_and_the_decisions_add_up_to_the_result():
    verdicts = [verdict(1, 0.8, 0.6), verdict(1, 0.7, 0.69), verdict(2, 0.5, 0.4, noise=0.15)]
    first, second = turns_of(verdicts, 0.0)
    assert (first.mistakes, first.unclear, first.cards) == pytest.approx((0.2, 0.01, -0.09))
    assert (second.mistakes, second.unclear, second.cards) == pytest.approx((0, 0.1, -0.4))
    assert turns_of(verdicts, None)[-1].cards == pytest.approx(0)


def test_a_mistake_costs_the_difference_of_the_chances_shown(player):
    verdicts = [vars(verdict(1, 0.736, 0.524))]
    (mistake,) = Report(Review(game=stored("end-skull", player), verdicts=verdicts)).mistakes
    assert (mistake.best_chance, mistake.played_chance, mistake.cost) == (
        "74%",
        "52%",
        "\N{MINUS SIGN}22%",
    )


def test_every_move_but_a_draw_is_in_one_decision(player):
    game = stored("end-escaped", player)
    decisions = decisions_of(steps_of(game.setup, game.log()))
    assert [move for each in decisions for move in each.played] == [
        move for move in game.log() if move.verb is not Verb.DRAW
    ]
    assert {each.turn for each in decisions} == set(range(1, game.turn + 1))


def test_passing_up_the_escape_is_found_and_can_be_tried_again(
    player, client_of, real_search, monkeypatch, outbox
):
    record = recorded("escape-from-flooded-landing")
    game = stored("escape-from-flooded-landing", player, upto=-1)
    holder = record.moves[-1].split()[0]
    at = game.move_count
    while "helicopter" in game.position.hands[holder]:
        far = next(cell for cell in game.position.land if cell != game.position.pawns[holder])
        game = games.play_move(player, game.pk, game.version, f"{holder} lift {holder} {far}").game
    game = games.play_move(player, game.pk, game.version, f"{game.position.active} draw").game
    games.resign(player, game.pk)
    judge = tasks._judge  # only the last decisions go to the real search, which is costly
    monkeypatch.setattr(
        tasks,
        "_judge",
        lambda d: judge(d) if d.at + len(d.played) > at else Verdict(d.at, d.turn, 1, 1, 0, []),
    )
    client = client_of(player)
    client.post(f"/games/{game.pk}/review/")
    outbox.work()
    page = client.get(f"/games/{game.pk}/review/")
    (mistake,) = page.context["report"].mistakes
    assert mistake.verdict.plan[-1].endswith("escape")
    assert "Try it from here" in page.text


def test_a_review_waits_shows_progress_and_resumes_after_a_failure(
    player, client_of, search, outbox, monkeypatch, settings
):
    settings.SLICE_SECONDS = 0
    game, client = stored("end-skull", player), client_of(player)
    url = f"/games/{game.pk}/review/"
    client.post(url)
    tasks.review_game(game.pk)
    assert "to get ready" in client.get(url).text
    search.loading.set_result(None)
    monkeypatch.setattr(tasks, "_judge", lambda d: Verdict(d.at, d.turn, 0.5, 0.45, 0.1, []))
    tasks.review_game(game.pk)
    assert "judged: 1 of" in client.get(url, HTTP_HX_REQUEST="true").text
    with monkeypatch.context() as patch:
        patch.setattr(tasks, "_judge", crash)
        outbox.work()
    assert "could not finish" in client.get(url).text
    client.post(url)
    assert outbox.work() == Review.objects.get().decisions - 1
    assert "no decision that was clearly worse" in client.get(url).text


def test_a_sealed_games_review_is_for_its_player_once_it_has_ended(player, stranger, client_of):
    seal = {"origin": Game.Origin.RANKED, "sealed_until": timezone.now() + timedelta(1)}
    game = stored("end-skull", player, upto=-1, **seal)
    url, me, other = f"/games/{game.pk}/review/", client_of(player), client_of(stranger)
    assert me.post(url).status_code == 422
    games.resign(player, game.pk)
    assert me.post(url).status_code == 302
    Review.objects.update(status="done", verdicts=[vars(verdict(1, 0.9, 0.2))])
    page = me.get(url).text
    assert "The better plan" in page
    assert game.seed not in page
    assert "Try it from here" not in page
    assert [other.get(url).status_code, other.post(url).status_code] == [403, 403]


def test_reviews_are_limited_for_each_player_and_for_the_site(
    player, stranger, client_of, monkeypatch
):
    monkeypatch.setitem(services.LIMITS, Review, (1, 1))
    first, second = (f"/games/{stored('end-skull', player).pk}/review/" for _ in range(2))
    me = client_of(player)
    assert [me.post(first).status_code, me.post(first).status_code] == [302, 302]
    assert "reviews for this hour" in me.post(second).text
    monkeypatch.setattr(services, "MOST_WAITING", 1)
    assert "Many people are waiting" in client_of(stranger).post(second).text

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games import services as games
from games.coach import services, tasks
from games.coach.decisions import Verdict, accuracy_of, decisions_of, turns_of
from games.coach.models import Hint, Review
from games.engine import Verb
from games.engine.steps import steps_of
from games.house_bots import thinking
from games.models import Game
from tests.games.coach.verdicts import flawless
from tests.records import recorded, stored
from tests.searches import crash

pytestmark = pytest.mark.usefixtures("outbox")


def verdict(turn, best, played, noise=30):
    return Verdict(0, turn, best, played, noise, [], [0.9, 0.8])


def in_chances(best, played):
    """As version 0.2.0 stored it."""
    return {"at": 0, "turn": 1, "best": best, "played": played, "noise": 0.03, "plan": []}


def test_a_turn_is_its_mistakes_its_close_calls_and_its_cards():
    verdicts = [verdict(1, 2000, 1800), verdict(1, 1900, 1890), verdict(2, 1500, 1400, noise=150)]
    first, second = turns_of(verdicts, 600)
    assert (first.mistakes, first.unclear, first.cards) == (200, 10, -290)
    assert (second.mistakes, second.unclear, second.cards) == (0, 100, -800)


def test_a_loss_lowers_the_accuracy_of_its_own_turn_and_less_in_a_close_game():
    def lost(turn, points, chance):
        return Verdict(0, turn, 2000, 2000 - points, 30, [], [chance, chance])

    verdicts = [lost(1, 15, 1), lost(1, 90, 0.5), lost(2, 0, 0.9)]
    assert accuracy_of(verdicts) == (0.25 + 1) / 2
    assert accuracy_of([*verdicts, lost(3, 1500, 1)]) == pytest.approx(1.25 / 3)


@pytest.mark.parametrize(
    ("end", "last_part"),
    [
        (None, ["-209"]),
        ("Resigning", ["-209", "-1502"]),
        ("Running out of time", ["-209", "-1502"]),
    ],
)
def test_the_parts_on_the_page_add_up_to_the_score(player, client_of, end, last_part):
    game = stored("end-skull", player, upto=end and 8, deadline=timezone.now() + timedelta(1))
    if end:
        Game.objects.update(status="resigned" if end == "Resigning" else "expired", score=2)
        Game.objects.update(ended_at=timezone.now())
        game.refresh_from_db()
    Review.objects.create(
        game=game,
        status="done",
        decisions=2,
        verdicts=[vars(verdict(1, 2001, 1800)), vars(verdict(2, 1903, 1895))],
        accuracy=0.5,
        final_points=1504 if end else game.score,
    )
    page = client_of(player).get(f"/games/{game.pk}/review/").text.replace("\N{MINUS SIGN}", "-")
    shown = re.findall(r"<dd[^>]*>\s*(\S+)", page[page.index('id="score"') :].split("</dl>")[0])
    assert (shown[0], shown[2:-1]) == ("2001", last_part)
    assert sum(map(int, shown[:-1])) == int(shown[-1]) == game.score
    assert (end or "Score") in page


def test_a_review_in_chances_still_opens_and_is_redone_only_on_request(
    player, client_of, captain_plays, outbox, monkeypatch
):
    game, client = stored("end-skull", player), client_of(player)
    url, old = f"/games/{game.pk}/review/", [in_chances(0.736, 0.524)]
    Review.objects.create(game=game, status="done", decisions=1, verdicts=old)
    page = client.post(url, follow=True).text
    for words in ("escape: 74%", "escape: 52%", "\N{MINUS SIGN}22%", "Review it again in points"):
        assert words in page
    assert "Accuracy" not in page
    captain_plays()
    monkeypatch.setattr(tasks, "_judge", flawless)
    client.post(url, {"redo": ""})
    outbox.work()
    assert "The island offered" in client.post(url, {"redo": ""}, follow=True).text
    assert (Review.objects.get().accuracy, outbox) == (1, [])


def test_a_review_that_an_upgrade_interrupted_mixes_no_chances_with_points(
    player, captain_plays, monkeypatch, outbox
):
    game = stored("end-skull", player)
    Review.objects.create(game=game, decisions=99, verdicts=[in_chances(0.7, 0.5)])
    captain_plays()
    monkeypatch.setattr(tasks, "_judge", flawless)
    tasks.review_game(game.pk)
    outbox.work()
    assert {each.best for each in Review.objects.get(status="done").judged} == {2000}


def test_spare_time_ends_at_the_decision_during_which_someone_asks(
    player, captain_plays, monkeypatch, outbox
):
    later, first = stored("end-skull", player), stored("end-skull", player)
    services.review_unasked([first.pk, later.pk], timezone.now())
    running = stored("end-skull", player, upto=0)
    captain_plays()
    monkeypatch.setattr(tasks, "_judge", flawless)
    ask = thinking.search.ask

    def ask_while_a_hint_is_wanted(question):
        services.ask_hint(player, running.pk)
        return ask(question)

    def progress():
        return [(len(r.verdicts), r.status) for r in Review.objects.order_by("-asked_at")]

    with monkeypatch.context() as patch:
        patch.setattr(thinking.search, "ask", ask_while_a_hint_is_wanted)
        tasks.review_in_spare_time()
    tasks.review_in_spare_time()
    assert progress() == [(1, "unasked"), (0, "unasked")]
    Hint.objects.all().delete()
    services.ask_review(player, first)
    tasks.review_in_spare_time()
    assert progress() == [(1, "queued"), (0, "unasked")]
    outbox.work()
    monkeypatch.setattr(thinking, "start_slice", lambda: lambda: False)
    tasks.review_in_spare_time()
    assert [status for _, status in progress()] == ["done", "done"]


def test_spare_time_leaves_a_review_for_later_while_the_search_is_stuck(
    player, captain_plays, monkeypatch
):
    def stuck(question):
        raise thinking.Stuck

    services.review_unasked([stored("end-skull", player).pk], timezone.now())
    captain_plays()
    monkeypatch.setattr(thinking.search, "ask", stuck)
    tasks.review_in_spare_time()
    assert Review.objects.get().status == "unasked"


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
        lambda d: judge(d) if d.at + len(d.played) > at else flawless(d),
    )
    client = client_of(player)
    client.post(f"/games/{game.pk}/review/")
    outbox.work()
    page = client.get(f"/games/{game.pk}/review/")
    (mistake,) = page.context["report"].mistakes
    assert mistake.verdict.plan[-1].endswith("escape")
    assert "Everyone could have escaped here" in page.text
    assert "Try it from here" in page.text
    assert game.score < Review.objects.get().final_points < mistake.verdict.best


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
    monkeypatch.setattr(tasks, "_judge", flawless)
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
    Review.objects.update(status="done", verdicts=[vars(verdict(1, 2000, 900))])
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

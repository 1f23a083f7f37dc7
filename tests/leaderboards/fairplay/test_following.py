from datetime import date, timedelta
from threading import Event

import pytest
import time_machine

from accounts.players import house_bot
from games import bots
from games.bots.close_calls import CAPTAINS, CAUTIOUS, TODAY, CloseCall, turns_of
from games.engine import Move
from games.house_bots import thinking
from leaderboards import services
from leaderboards.challenges import results
from leaderboards.fairplay import following, screening, tasks
from leaderboards.fairplay.models import Flag, Measurement, Screening
from leaderboards.models import Attempt
from tests.games.bots.games import RELEASED_CAPTAINS_GAMES
from tests.leaderboards.fairplay.cases import flagged_event

MONDAY = date(2027, 1, 4)


@pytest.fixture(autouse=True)
def _all_have_closed(time_machine):
    time_machine.move_to(MONDAY + timedelta(7))


@pytest.fixture
def measured(monkeypatch):
    """The seeds of the games that were measured. Two such games are enough for a flag."""
    seeds = []

    def first_turn(setup, moves):
        return [((setup.seed, next(turns_of(setup, moves))), whose) for whose in CAPTAINS * 2]

    def close_call(question, captain):
        seed, turn = question
        seeds.extend({seed} - set(seeds[-1:]))
        return CloseCall(1, turn.at, turn.until, captain, 9, 15, captain == TODAY)

    monkeypatch.setattr(following, "questions", first_turn)
    monkeypatch.setattr(following, "close_call", close_call)
    return seeds


def followed(day, *users, length=12):
    game = RELEASED_CAPTAINS_GAMES[day]
    daily = services.daily_for(MONDAY + timedelta(day), game["seed"])
    with time_machine.travel(daily.opens_at):
        for user in users:
            moves = list(map(Move.parse, game["moves"][:length]))
            services.start_attempt(user, daily.pk, moves=moves)
    results.settle(daily.pk)
    return daily


def test_the_released_captains_games_are_flagged_unless_a_bot_played_them(
    player, real_search, client_of, staff
):
    tasks.screen(followed(0, player, house_bot("captain"), length=None).pk)
    flag = Flag.objects.get()
    assert (flag.attempt.user, flag.figures["release"]) == (player, CAUTIOUS)
    assert all(turn["call"]["is_captains"] for turn in flag.figures["turns"])
    assert not Measurement.objects.exclude(attempt__user=player).exists()
    listed = client_of(staff).get("/api/v1/flags/").json()["results"]
    assert {(flag["name"], flag["sign"]) for flag in listed} == {("player", "bot")}
    assert "“captain” in version 0.2.0" in client_of(staff).get("/fair-play/").text


def test_each_game_is_measured_once_and_leads_to_one_flag(player, search, measured):
    search.loading.set_result(None)
    dailies = [followed(day, player) for day in range(3)]
    for daily in (dailies[1], dailies[0], dailies[2]):
        tasks.screen(daily.pk)
    flag = Flag.objects.get()
    assert (flag.attempt.challenge, flag.others.get().challenge) == (dailies[1], dailies[0])
    assert measured == ["rota-2", "rota-1", "rota-3"]


def test_a_teams_game_is_no_evidence(player, search, measured):
    search.loading.set_result(None)
    followed(0, player).attempts.update(team=Attempt.Team.WITH_BOT)
    tasks.screen(followed(1, player).pk)
    assert measured == ["rota-2"]


def test_only_the_best_games_are_measured(player, stranger, search, measured, monkeypatch):
    search.loading.set_result(None)
    monkeypatch.setattr(screening, "MOST_MEASURED", 1)
    tasks.screen(followed(0, player, stranger).pk)
    assert measured == ["rota-1"]
    assert Screening.objects.get().is_done


def test_only_this_sign_waits_while_the_search_is_compiled(player, search, measured, outbox):
    daily = followed(0, player)
    outbox.clear()
    tasks.screen(daily.pk)
    assert outbox == [(tasks.screen.name, (daily.pk,))]
    assert (Screening.objects.get().examined, measured) == (1, [])
    search.loading.set_result(None)
    outbox.work()
    assert (Screening.objects.get().is_done, measured) == (True, ["rota-1"])


def test_a_site_without_numba_goes_on_without_this_sign(player, search, measured):
    search.loading.set_exception(bots.Unavailable())
    tasks.screen(followed(0, player).pk)
    assert Screening.objects.get().is_done
    assert (measured, Measurement.objects.count()) == ([], 0)


def test_a_step_asks_once_and_a_cleared_captain_is_asked_no_more(player, search, monkeypatch):
    search.loading.set_result(None)
    attempt, asked = followed(0, player, length=None).attempts.get(), []

    def close_call(turn, captain):
        asked.append(captain)
        return CloseCall(1, turn.at, turn.until, captain, 9, 15, captain == TODAY)

    monkeypatch.setattr(following, "close_call", close_call)
    following.measure(attempt)
    assert asked == [TODAY]
    tasks.screen(attempt.challenge_id)
    assert asked.count(CAUTIOUS) == 6
    assert asked.count(TODAY) == attempt.game.position.turn - 1


def test_slips_in_the_first_turns_dont_end_the_look_at_a_game(player, search, monkeypatch):
    search.loading.set_result(None)

    def close_call(turn, captain):
        number = turn.before.turn
        return CloseCall(number, turn.at, turn.until, captain, 9, 15, is_captains=number > 3)

    monkeypatch.setattr(following, "close_call", close_call)
    tasks.screen(followed(0, player, length=None).pk)
    shown = [turn["call"]["turn"] for turn in Flag.objects.get().figures["turns"]]
    assert shown == list(range(1, len(shown) + 1))


def test_a_turn_that_crashes_the_search_is_passed_over(player, search, monkeypatch):
    search.loading.set_result(None)
    monkeypatch.setattr(following, "close_call", lambda turn, captain: 1 / 0)
    tasks.screen(followed(0, player).pk)
    assert Screening.objects.get().is_done


def test_a_turn_is_timed_from_the_last_card_to_the_next(player, search, measured):
    search.loading.set_result(None)
    attempt = followed(0, player).attempts.get()
    game = attempt.game
    game.moves.filter(number=5).update(played_at=game.created_at + timedelta(seconds=42))
    tasks.screen(attempt.challenge_id)
    assert following.figures([attempt], TODAY)["turns"][0]["seconds"] == 42


def test_an_answer_that_overruns_costs_no_other_game_its_measurement(
    player, search, measured, outbox, monkeypatch
):
    search.loading.set_result(None)
    daily, release = followed(0, player), Event()
    with pytest.raises(thinking.Failed):
        search.ask(lambda: release.wait(60), patience=0)
    monkeypatch.setattr(thinking, "PATIENCE", 0)
    tasks.screen(daily.pk)
    release.set()
    assert (Screening.objects.get().is_done, Measurement.objects.get().asked) == (False, 0)
    search._last.result()
    tasks.screen(daily.pk)
    assert (Screening.objects.get().is_done, measured) == (True, ["rota-1"])


@pytest.mark.parametrize(("invitation_only", "is_evidence"), [(False, True), (True, False)])
def test_an_event_by_invitation_is_shown_to_no_other_events_judges(
    player, stranger, staff, invitation_only, is_evidence
):
    first, earlier = flagged_event(staff, player, stranger)
    first.invitation_only = invitation_only
    first.save(update_fields=["invitation_only"])
    attempt = flagged_event(staff, player, stranger)[1].attempt
    assert (earlier.attempt in screening._earlier(attempt, Flag.Kind.FORESIGHT)) is is_evidence

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.notifications import choices
from accounts.notifications.models import Channel, Notification
from accounts.notifications.notice import Kind
from games import engine, services
from games.chat import blocking
from games.maintenance import expiry
from games.models import Game
from games.multiplayer import player_requests, seats, tasks
from games.pacing import clock
from tests.records import recorded

DAYS = {"pace": "days"}
PILOT, DIVER = "It is your turn as the Pilot.", "It is your turn as the Diver."
STARTED = "Your table is full, and the game has started."
HTMX = {"HX-Request": "true"}


def unread(user, kind=None):
    """Their sentences, without the teammates' names."""
    rows = [row for row in user.notifications.unread() if kind in (None, row.kind)]
    return [row.text.partition(" Teammate")[0] for row in rows]


def turns(user):
    """How many they have had, and how many of them are unread."""
    return user.notifications.filter(kind="turn").count(), len(unread(user, "turn"))


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.now(), tick=False)

    def shift(**length):
        time_machine.shift(timedelta(**length))
        tasks.sweep()

    return shift


@pytest.fixture
def end_turn(play):
    return lambda user, game, role: play(user, game, f"{role} draw", then_draw=True)


@pytest.fixture
def play_record(table, play, player, stranger):
    """Yields the game after each move of a record. `player` has its first role."""

    def moves(name, **options):
        record = recorded(name)
        first, *others = record.setup.roles
        plan = {first: "me", **dict.fromkeys(others, "open")}
        game = seats.create_table(player, record.setup, plan, **options)
        for role in others:
            seats.join(stranger, game.pk, role, game.invite)
        for move in record.moves:
            mover = player if move.split()[0] == first else stranger
            yield mover, play(mover, game, move)

    return moves


@pytest.mark.slow
def test_over_a_whole_game_each_wait_is_told_once_and_read_by_moving(play_record, player, stranger):
    expected, waited = {player: 1, stranger: 0}, {player}
    for mover, game in play_record("end-escaped", **DAYS):
        before, waited = waited, {seat.user for seat in clock.awaited_seats(game)}
        for user in expected:
            is_new = user in waited - before
            expected[user] += is_new
            had, open_now = turns(user)
            assert had == expected[user]
            if is_new or user == mover or user not in waited:
                assert open_now == is_new
    other = stranger if mover == player else player
    assert (unread(mover), unread(other)) == ([], [f"Your team has escaped! Score: {game.score}."])
    assert min(expected.values()) > 2


def test_a_turn_is_told_however_lately_they_looked(table, end_turn, player, stranger, client_of):
    game = table(DAYS, pilot="me", diver="friend")
    assert (unread(player), unread(stranger)) == ([PILOT], [])
    client_of(stranger).get(game.get_absolute_url())
    end_turn(player, game, "pilot")
    client_of(stranger).get(game.get_absolute_url())
    assert (unread(player), unread(stranger)) == ([], [DIVER])
    assert stranger.notifications.get().url == game.get_absolute_url()


def test_two_seats_in_a_row_are_one_wait(table, end_turn, player):
    end_turn(player, table(DAYS, pilot="me", diver="me", engineer="friend"), "pilot")
    assert turns(player) == (1, 0)


def test_a_teammates_card_and_undo_tell_nobody_again(table, play, player, stranger):
    game = play(stranger, table(DAYS, pilot="me", diver="friend"), "diver sandbag c1")
    services.undo(stranger, game.pk, game.version)
    assert (turns(player), turns(stranger)) == ((1, 1), (0, 0))


def test_a_discard_that_is_taken_back_is_waited_for_again(table, play, player, stranger):
    game = table(DAYS, messenger="me", diver="friend")
    snapshot = game.snapshot
    snapshot["position"]["hands"]["diver"] = ["sandbags"] * 2 + ["helicopter"] * 3
    Game.objects.update(snapshot=snapshot)
    legal = engine.legal_moves(Game.objects.get().position)
    game = play(player, game, next(str(move) for move in legal if move.verb is engine.Verb.GIVE))
    assert unread(stranger) == ["Your turn: the Diver has to discard a card."]
    services.undo(player, game.pk, game.version)
    assert (turns(player), turns(stranger)) == ((2, 1), (1, 0))


def test_a_block_between_teammates_stops_no_turn(table, end_turn, player, stranger):
    game = table(DAYS, pilot="me", diver="friend")
    blocking.block_by_name(stranger, player.username)
    end_turn(player, game, "pilot")
    assert unread(stranger) == [DIVER]


@pytest.mark.parametrize("ending", ["go on", "switch off", "card", "time"])
def test_a_pause_is_told_and_then_the_drawer(table, play, end_turn, player, stranger, wait, ending):
    game = table(DAYS, pilot="me", diver="friend")
    player_requests.want_pause(stranger, game.pk, True)
    end_turn(player, game, "pilot")
    wait(hours=7)
    assert unread(player) == []
    assert unread(stranger) == ["The flood waits for you: the Diver may play a card."]
    {
        "go on": lambda: player_requests.go_on(stranger, game.pk),
        "switch off": lambda: player_requests.want_pause(stranger, game.pk, False),
        "card": lambda: play(stranger, game, "diver sandbag c1"),
        "time": lambda: wait(hours=1),
    }[ending]()
    wait(seconds=5)
    assert (turns(player), turns(stranger)) == ((2, 1), (1, 0))


def test_a_turn_straight_after_a_pause_ran_out_is_told(
    table, end_turn, player, stranger, time_machine
):
    game = table(DAYS, pilot="me", diver="friend")
    player_requests.want_pause(stranger, game.pk, True)
    end_turn(player, game, "pilot")
    time_machine.move_to(timezone.now() + timedelta(hours=9))  # and no sweep has run
    end_turn(player, game, "pilot")
    assert unread(stranger) == [DIVER]


def test_a_bots_turn_comes_between_two_waits(table, end_turn, player):
    game = end_turn(player, table(DAYS, pilot="me", diver="bot:deckhand"), "pilot")
    while game.turn < 3:
        tasks.play_bots(game.pk, game.version)
        game = Game.objects.get()
        if game.turn == 1:
            game = end_turn(player, game, "pilot")
    assert (turns(player), Notification.objects.count()) == ((2, 1), 2)


def test_a_seat_that_is_left_is_waited_for_by_the_others(table, player, stranger):
    game = table(DAYS, pilot="me", diver="friend")
    seats.leave(player, game.pk)
    assert unread(player) == []
    assert unread(stranger) == ["Your table waits: nobody plays the Pilot. Choose who plays on."]
    seats.join(player, game.pk, "pilot")
    assert (unread(player), unread(stranger)) == ([PILOT], [])


def test_a_time_out_is_told_and_the_turn_goes_with_the_seat(
    table, player, stranger, wait, client_of
):
    game = table(DAYS, pilot="me", diver="friend")
    wait(days=3)
    seats.give_seat(stranger, game.pk, "pilot", "me")
    assert unread(stranger) == [PILOT]
    assert unread(player) == [
        "Your time ran out at a table, so a teammate has given your seat away."
    ]
    client_of(player).get(game.get_absolute_url())
    assert unread(player) == []


@pytest.mark.parametrize("sealed", [False, True])
def test_a_removal_is_told_until_they_look(table, player, stranger, client_of, sealed):
    options = {"sealed_until": timezone.now() + timedelta(1)} if sealed else {}
    game = table(options, pilot="me", diver="friend", engineer="open")
    seats.remove(player, game.pk, "diver")
    assert unread(stranger, "removed") == ["The host has removed you from a table."]
    assert client_of(stranger).get(stranger.notifications.get().url).status_code == 200
    assert unread(stranger) == []


def test_a_guest_who_signs_in_is_still_in_the_same_wait(table, play, end_turn, player, stranger):
    game, browser = table(DAYS, pilot="me", diver="open"), Client()
    browser.post(f"{reverse('join_table', args=[game.pk])}?invite={game.invite}", {"role": "diver"})
    end_turn(player, game, "pilot")
    assert unread(User.objects.get(kind="guest")) == [DIVER]
    browser.post("/accounts/login/", {"login": "stranger", "password": "low tide 42"})
    assert turns(stranger) == (1, 1)
    play(stranger, game, "diver sandbag c1")
    assert turns(stranger) == (1, 0)


@pytest.mark.parametrize("pace", ["live", "days"])
def test_the_start_is_told_once_to_each_who_waited(table, player, stranger, staff, client_of, pace):
    game = table({"pace": pace}, pilot="me", diver="friend", engineer="open")
    assert not Notification.objects.exists()
    seats.join(staff, game.pk, "engineer", game.invite)
    assert (unread(player), unread(stranger), unread(staff)) == ([PILOT], [STARTED], [])
    client_of(stranger).get(game.get_absolute_url())
    assert unread(stranger) == []


def test_only_a_players_first_move_looks_for_the_news_of_the_start(table, play, player, stranger):
    game = table(pilot="me", diver="open")
    clock.mark_present(game, player)
    seats.join(stranger, game.pk, "diver", game.invite)
    assert unread(player) == [STARTED]
    step = next(str(move) for move in engine.legal_moves(game.position) if move.verb == "move")
    game = play(player, game, step)
    assert unread(player) == []
    services.undo(player, game.pk, game.version)
    with CaptureQueriesContext(connection) as queries:
        play(player, game, step)
    assert not [query for query in queries if "notifications_" in query["sql"]]


def test_a_live_table_tells_nobody_who_is_there(table, end_turn, player, stranger):
    game = table(pilot="me", diver="bot:deckhand")
    other = table(pilot="me", diver="open")
    clock.mark_present(other, player)
    seats.join(stranger, other.pk, "diver", other.invite)
    end_turn(stranger, end_turn(player, other, "pilot"), "diver")
    services.resign(player, other.pk)
    services.resign(player, game.pk)
    (told,) = Notification.objects.all()
    assert (told.text, told.is_read) == (f"{STARTED} Teammate: stranger.", True)


def test_a_live_table_calls_the_absent_and_keeps_one_row(table, end_turn, player, stranger, wait):
    game = table(pilot="me", diver="friend")
    end_turn(player, game, "pilot")
    assert unread(stranger) == []  # they sat down a moment ago
    wait(seconds=26)
    assert unread(stranger) == [DIVER]
    while game.turn < 3:  # it stops once, for the Diver's own Sandbags
        game = end_turn(stranger, game, "diver")
    assert (turns(player), turns(stranger)) == ((1, 1), (1, 0))


@pytest.mark.parametrize(("turn_seconds", "patience"), [(None, 120), (60, 30)])
def test_a_live_table_calls_a_daydreamer(
    table, end_turn, player, stranger, wait, turn_seconds, patience
):
    game = end_turn(
        player, table({"turn_seconds": turn_seconds}, pilot="me", diver="friend"), "pilot"
    )
    for _ in range(patience // 10):
        assert unread(stranger) == []
        clock.mark_present(Game.objects.get(pk=game.pk), stranger)
        wait(seconds=10)
    assert unread(stranger) == [DIVER]


def test_a_hidden_tab_is_called_at_once(table, end_turn, player, stranger, client_of):
    game, tab = table(pilot="me", diver="friend"), client_of(stranger)

    def say_away():
        reply = tab.post(reverse("table_action", args=[game.pk]), {"action": "away"})
        assert reply.status_code == 204
        return unread(stranger)

    assert say_away() == []
    end_turn(player, game, "pilot")
    assert say_away() == say_away() == [DIVER]
    services.resign(player, game.pk)
    assert say_away() == say_away() == ["A teammate has resigned your game."]


def test_nobody_is_called_while_a_director_has_paused_play(table, end_turn, player, stranger, wait):
    game = end_turn(player, table(pilot="me", diver="friend"), "pilot")
    services.set_paused([game.pk], timezone.now())
    wait(minutes=5)
    assert unread(stranger) == []
    services.set_paused([game.pk], None)
    wait(seconds=5)
    assert unread(stranger) == [DIVER]


def test_a_result_is_read_once_an_open_page_has_shown_it(table, player, stranger, client_of):
    game = table(DAYS, pilot="me", diver="friend")
    services.resign(stranger, game.pk)
    assert (unread(player), unread(stranger)) == (["A teammate has resigned your game."], [])
    client_of(player).get(game.get_absolute_url(), {"version": game.version}, headers=HTMX)
    assert unread(player) == []


def test_a_table_that_runs_out_of_time_tells_everyone(table, player, stranger, wait):
    table({**DAYS, "deadline": timezone.now() + timedelta(1)}, pilot="me", diver="friend")
    table(DAYS, pilot="me", diver="friend")
    wait(days=15)
    expiry.expire_some()
    assert (
        unread(player) == unread(stranger) == ["Time is up at your table, and it has closed."] * 2
    )


def test_a_sealed_result_says_nothing_of_the_island(table, end_turn, player, stranger):
    sealed = {**DAYS, "sealed_until": timezone.now() + timedelta(1)}
    game = table(sealed, pilot="me", diver="friend")
    while not game.has_ended:
        plain = (engine.Verb.DRAW, engine.Verb.SWIM, engine.Verb.DISCARD)
        move = next(move for move in engine.legal_moves(game.position) if move.verb in plain)
        mover = game.seating[move.role].user
        game = services.play_move(mover, game.pk, game.version, str(move)).game
    result = Notification.objects.unread().get()
    assert result.text.startswith("Your team's game has ended. Teammate: ")
    assert list(result.values) == ["players"]


def test_the_released_mail_switch_sets_the_persons_choice(table, player, client_of):
    url = reverse("table_action", args=[table(DAYS, pilot="me", diver="friend").pk])
    assert not choices.is_on(player, Kind.TURN, Channel.MAIL)
    client_of(player).post(url, {"action": "mail", "on": "on"})
    assert choices.is_on(player, Kind.TURN, Channel.MAIL)
    client_of(player).post(url, {"action": "mail"})
    assert not choices.is_on(player, Kind.TURN, Channel.MAIL)


def test_the_released_task_tells_nobody_twice(table, player):
    for seat_id in (table(DAYS, pilot="me", diver="friend").seating["pilot"].pk, 0):
        tasks.app.tasks["games.together.tasks.mail_turn"](seat_id)
    assert turns(player) == (1, 1)


def test_a_notice_names_its_table_by_the_teammates_as_they_are_called_now(
    table, player, stranger, client_of, django_assert_num_queries
):
    def inbox():
        rows = client.get("/api/v1/notifications/").json()["results"]
        return {row["text"] for row in rows}

    client = client_of(player)
    table(DAYS, pilot="me", diver="bot:mate", engineer="me")
    inbox()
    with CaptureQueriesContext(connection) as for_one:
        assert inbox() == {f"{PILOT} Teammate: mate."}
    queries = len(for_one)
    table(DAYS, pilot="me", diver="friend", engineer="bot:mate")
    services.resign(stranger, table(DAYS, diver="friend", pilot="me").pk)
    User.objects.filter(pk=stranger.pk).update(username="Ann")
    with django_assert_num_queries(queries):
        assert inbox() == {
            f"{PILOT} Teammate: mate.",
            f"{PILOT} Teammates: Ann, mate.",
            f"{STARTED} Teammate: Ann.",
            "A teammate has resigned your game. Teammate: Ann.",
        }
    User.objects.filter(pk=stranger.pk).update(is_child=True, managing_club="elsewhere")
    assert not any("Ann" in text for text in inbox())

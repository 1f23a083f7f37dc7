from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.models import ApiToken, User
from accounts.sign_in.session_store import SessionStore
from accounts.tokens import issue_token
from fiweb.db.rows import ROWS_A_QUERY, insert_rows, plain_values, row_where, rows_where, update_row
from games import engine, services
from games.models import Game, Move, Seat

pytestmark = pytest.mark.django_db


def typed_values(row):
    return {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}


def test_plain_values_are_just_what_the_orm_would_give():
    User.objects.create_user("100% ann")
    User.objects.create_superuser("bob")
    rows = User.objects.order_by("pk").values_list("username", "is_staff", "pk", "last_login")
    assert repr(plain_values(rows)) == repr(list(rows))
    assert plain_values(rows.filter(username__contains="%")) == list(rows[:1])
    assert plain_values(rows.filter(pk__in=[])) == []


def test_a_row_is_just_what_the_orm_would_give(client):
    user = User.objects.create_user("ann")
    client.force_login(user)
    issue_token(user, "script")
    game = services.create_game(
        engine.Setup.parse("a", "novice", players=2), user, deadline=timezone.now()
    )
    for model in (User, Session, ApiToken, Game, Seat):
        expected = model.objects.first()
        with transaction.atomic():
            found = row_where(model, model._meta.pk.column, expected.pk, locked=True)
        assert typed_values(found) == typed_values(expected)
        assert not found._state.adding
    assert {seat.role for seat in rows_where(Seat, "game_id", game.pk)} == set(game.roles)


def test_an_update_writes_the_named_columns_of_one_row(player):
    setup = engine.Setup.parse("a", "novice", players=2)
    game, other = (services.create_game(setup, player) for _ in range(2))
    game.ended_at, game.last_requests, game.score = timezone.now(), {"1": "it's 100%s"}, 7
    update_row(game, ["ended_at", "last_requests"])
    stored = Game.objects.get(pk=game.pk)
    assert (stored.ended_at, stored.last_requests) == (game.ended_at, game.last_requests)
    assert stored.score == other.score
    assert Game.objects.get(pk=other.pk).ended_at is None


def test_more_rows_than_fit_a_query_are_all_inserted(player):
    game = services.create_game(engine.Setup.parse("a", "novice", players=2), player)
    moves = [Move(game=game, number=n, text=f"'{n}'") for n in range(2 * ROWS_A_QUERY + 1)]
    insert_rows(moves)
    stored = game.moves.values_list("number", "text", "played_at")
    assert list(stored) == [(move.number, move.text, move.played_at) for move in moves]


def test_a_value_is_never_read_as_sql():
    User.objects.create_user("ann")
    assert row_where(User, "username", "x' OR '1'='1") is None


def test_a_session_cookie_with_a_nul_is_ignored(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert SessionStore("abcd\0efghijk").get("_auth_user_id") is None


def test_an_expired_session_signs_nobody_in(client):
    client.force_login(User.objects.create_user("ann"))
    assert client.get("/").wsgi_request.user.username == "ann"
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert client.get("/").wsgi_request.user.is_anonymous

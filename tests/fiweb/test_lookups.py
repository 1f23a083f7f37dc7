from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.models import ApiToken, User
from accounts.tokens import issue_token
from fiweb.lookups import row_where, rows_where
from games import engine, services
from games.models import Game, Seat

pytestmark = pytest.mark.django_db


def typed_values(row):
    return {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}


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


def test_a_value_is_never_read_as_sql():
    User.objects.create_user("ann")
    assert row_where(User, "username", "x' OR '1'='1") is None


def test_an_expired_session_signs_nobody_in(client):
    client.force_login(User.objects.create_user("ann"))
    assert client.get("/").wsgi_request.user.username == "ann"
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert client.get("/").wsgi_request.user.is_anonymous

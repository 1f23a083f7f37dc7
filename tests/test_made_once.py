from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from tests.leaderboards.fields import MONDAY, person
from tests.made_once import made_once


@pytest.fixture
def twice(db, time_machine):
    """twice(between) sets up two times. It returns what each left, and how many really ran."""
    runs = []

    @made_once
    def build(clock, name):
        runs.append(name)
        clock.shift(timedelta(hours=1))
        return person(name)

    def attempt(name):
        time_machine.move_to(MONDAY, tick=False)
        with transaction.atomic():
            user = build(time_machine, name)
            left = user.username, timezone.now(), list(User.objects.values())
            transaction.set_rollback(True)
        return left

    def run(between=lambda: None, name="ann"):
        first = attempt("ann")
        between()
        return first, attempt(name), len(runs)

    return run


def test_a_copy_has_the_same_rows_result_and_time(twice):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite gets copies.")
    first, second, runs = twice()
    assert (second, runs) == (first, 1)


def test_other_arguments_get_no_copy(twice):
    assert twice(name="bob")[2] == 2


def test_a_database_with_rows_gets_no_copy(twice):
    assert twice(lambda: person("bob"))[2] == 2


def test_patched_code_gets_no_copy(twice, monkeypatch):
    assert twice(lambda: monkeypatch.setattr(User, "REQUIRED_FIELDS", []))[2] == 2


def test_another_setting_gets_no_copy(twice, settings):
    assert twice(lambda: setattr(settings, "SLICE_SECONDS", 1))[2] == 2


def test_a_test_that_watches_gets_no_copy(twice, caplog):
    assert twice()[2] == 2

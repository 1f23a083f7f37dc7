"""Which tests run on which stack, and the cast of users that they all share."""

import gc
import os
from pathlib import Path

import pytest
from _pytest import runner
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.core.management.color import no_style
from django.db import connection
from django.test import Client, TransactionTestCase
from django.utils import translation

from fiweb.http import rate_limits
from fiweb.site_settings import store
from fiweb.site_settings.models import SiteSettings
from leaderboards.events.standings import cache as kept_standings
from tests.migrated import FILLED_BY_MIGRATING, copy_migrated_database
from tests.records import fix_secret_seeds

pytest_plugins = [
    "tests.made_once",
    "tests.quick",
    "tests.searches",
    "tests.servers",
    "tests.shared_site",
]

ON_SERVERS = "FIWEB_TEST_REDIS" in os.environ  # see on_postgresql.py
collect_ignore = [] if ON_SERVERS else ["site/test_stack.py"]


def pytest_collection_modifyitems(items):
    if ON_SERVERS:
        items[:] = filter(_uses_the_database_and_no_browser, items)


def _uses_the_database_and_no_browser(item):
    fixtures = set(item.fixturenames)
    asks = item.get_closest_marker("django_db") or fixtures & {"db", "transactional_db"}
    return (asks or "live_server" in fixtures) and "browser" not in fixtures


def pytest_sessionstart():
    gc.set_threshold(50_000)  # Python's 700 spends a fifth of the time on looking for garbage


def pytest_collection_finish():
    gc.freeze()


def _on_a_roomy_stack(function, *arguments):
    return function(*arguments)


# CPython asks the system for its stack 16 kB at a time, and gives each block back on the way out,
# which costs a test a twentieth of its time. One huge frame gets a block with room to spare.
_on_a_roomy_stack.__code__ = _on_a_roomy_stack.__code__.replace(co_stacksize=2**15)


def pytest_runtest_protocol(item, nextitem):
    return _on_a_roomy_stack(runner.pytest_runtest_protocol, item, nextitem)


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, pytest-django finds its database there already, with nothing to migrate."""
    if on_sqlite := connection.vendor == "sqlite":
        copy_migrated_database(Path(connection.settings_dict["TEST"]["NAME"]))
    return on_sqlite


@pytest.fixture(scope="session", autouse=True)
def _quick_flush():
    """After a test that commits, Django would also delete every permission and make it again."""

    def flush(test):
        tables = {*connection.introspection.django_table_names(only_existing=True)}
        statements = connection.ops.sql_flush(no_style(), sorted(tables - FILLED_BY_MIGRATING))
        connection.ops.execute_sql_flush(statements)
        ContentType.objects.clear_cache()  # a restore gives them other ids

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", flush)
        yield


@pytest.fixture(autouse=True)
def _fresh_process_state(monkeypatch):
    cache.clear()
    store.keep(SiteSettings())
    monkeypatch.setattr(store, "DOUBT_SECONDS", 3600)  # or a slow test would count a query more
    rate_limits._in_hand.cache_clear()
    rate_limits._note_network.cache_clear()
    kept_standings._slot.cache_clear()  # a copied event has the id and edition of its original
    yield
    store.keep(SiteSettings())  # for a module's fixtures, which come before this one
    translation.deactivate()


@pytest.fixture(autouse=True)
def _same_secret_seeds_every_run(request, monkeypatch):
    fix_secret_seeds(monkeypatch, request.node.nodeid)


@pytest.fixture
def player(django_user_model):
    return django_user_model.objects.create_user("player", "player@example.com", "low tide 42")


@pytest.fixture
def stranger(django_user_model):
    return django_user_model.objects.create_user("stranger", "stranger@example.com", "low tide 42")


@pytest.fixture
def staff(django_user_model):
    return django_user_model.objects.create_superuser("staff", "staff@example.com", "low tide 42")


@pytest.fixture
def client_of(db):
    """client_of(user) is a test client that is signed in as that user."""

    def sign_in(user):
        client = Client()
        client.force_login(user)
        return client

    return sign_in

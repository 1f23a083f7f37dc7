"""The site behind a real PgBouncer, where no two transactions share a session."""

import tempfile
from contextlib import ExitStack

import pytest

from tests.servers import IDLE_BOTS, PgBouncer, PostgreSQL, Site
from tests.site.playing import attempt_today, play_out, ranked_row

# A server that is not in UTC makes Django set the zone, and a small one limits the processes.
OPTIONS = "-F", "-c", "timezone=Pacific/Auckland", "-c", "max_connections=35"
READ_IN_BATCHES = """
from django.db import connection
from fiweb.db.transactions import one_moment

def ask(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]

print(len(list(Permission.objects.iterator(1))) == Permission.objects.count() > 1)
with one_moment():
    print({ask("SELECT count(*) FROM pg_cursors") for _ in Permission.objects.iterator(1)})
print(ask("SHOW timezone"))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with ExitStack() as held:
        cluster = held.enter_context(tempfile.TemporaryDirectory(prefix="fiweb-postgresql-"))
        postgresql = held.enter_context(PostgreSQL(cluster, *OPTIONS))
        pooler = held.enter_context(PgBouncer(cluster, postgresql))
        site = Site(tmp_path_factory.mktemp("pooled"), DATABASE_URL=pooler.url, **IDLE_BOTS)
        with site.sharing_files():  # `fiweb serve` migrates the empty database itself
            yield site
    assert "Traceback" not in site.log, site.log


def test_rows_are_read_in_batches_and_in_utc(site):
    assert site.python(READ_IN_BATCHES).split() == ["True", "{1}", "UTC"]


def test_a_game_is_ranked_verified_and_backed_up(site, tmp_path):
    token = site.run("token", "ada")
    challenge, game = attempt_today(site, token)
    game = play_out(site, game, token)
    assert ranked_row(site, challenge, "ada") == {"rank": 1, "score": game["position"]["score"]}
    assert "none damaged" in site.run("verify")
    site.run("backup", tmp_path / "site.backup")


def test_the_web_processes_leave_connections_for_the_rest(site):
    code = "from fiweb.serving.sizing import *; print(fitting_web_processes())"
    assert site.python(code) == "1"

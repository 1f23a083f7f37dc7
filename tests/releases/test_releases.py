"""Every release's database, backup and records open whole in this version."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest
from django.conf import global_settings
from django.core.management import call_command
from django.db import connection
from django.db.models import signals
from django.test import Client

from accounts.models import ApiToken, User
from fiweb.backup.upgrading import scratch_database
from fiweb.cli import main
from fiweb.cli.startup import migrate
from games.models import Game
from leaderboards.models import Attempt, PeriodTable, TeamGame
from tests.fiweb.backup.contents import every_row
from tests.records import stored
from tests.releases.sets import RELEASES

SPANS = {"2026-09": "month", "2026-W37": "week", "2026-W38": "week", "all": "all"}


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request, settings, time_machine):
    facts = request.param.facts
    settings.SECRET_KEY = facts["secret_key"]
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    time_machine.move_to(datetime.fromisoformat(facts["now"]))
    return request.param


def test_its_database_migrates_and_opens(release, tmp_path, transactional_db):
    release.unpack_database(tmp_path)
    with scratch_database(tmp_path):
        migrate()
        check_whole(release.facts)


def test_its_backup_restores_opens_and_is_backed_up_again(
    release, tmp_path, monkeypatch, transactional_db
):
    assert main(["restore", str(release.backup)]) == 0
    check_whole(release.facts)
    check_it_all_comes_back_and_nothing_hears_of_it(str(tmp_path / "new.gz"), monkeypatch)


@pytest.mark.parametrize(
    "release",
    [release for release in RELEASES if release.name in ("0.1.0", "0.2.0")],
    ids=lambda release: release.name,
    indirect=True,
)
def test_its_database_keeps_undo_requests_and_resignations(release, tmp_path, transactional_db):
    """These kept both inside other columns. Their data has neither, so its tables get them."""
    release.unpack_database(tmp_path)
    requests = json.dumps({"2": "137 pilot draw", "3": "resign"})  # user 3 is the team's diver
    with closing(sqlite3.connect(tmp_path / "fiweb.sqlite3")) as old, old:
        change = "UPDATE games_game SET {} WHERE invite <> '' AND origin = '{}'".format
        old.execute(change("undo_asked_by = '-pilot'", "practice"))
        old.execute(change("undo_asked_by = 'diver'", "ranked"))
        old.execute(change("status = 'resigned', last_requests = ?", "ranked"), [requests])
    with scratch_database(tmp_path):
        migrate()
        check_spans_and_teams()
        tables = Game.objects.exclude(invite="").order_by("origin")
        assert list(tables.values_list("undo_asked_by", "undo_refused", "resigned_by")) == [
            ("pilot", True, ""),
            ("diver", False, "diver"),
        ]


def test_its_records_replay_to_the_same_position(release, capsys):
    assert release.facts["records"]
    for name, kept in release.facts["records"].items():
        assert main(["replay", str(release.folder / "records" / f"{name}.json")]) == 0
        assert json.loads(capsys.readouterr().out).items() >= kept["position"].items()


def check_whole(facts):
    check_rows(facts["rows"])
    check_spans_and_teams()
    call_command("verify")
    check_pages(facts)
    check_password(facts)
    api = Client(HTTP_AUTHORIZATION=f"Bearer {facts['token']}")
    for path, kept in facts["tables"].items():
        rows = api.get(f"/api/v1/{path}").json()["results"]
        assert all(row.items() >= old.items() for row, old in zip(rows, kept, strict=True)), path
    play_on(api, facts["running_game"])
    call_command("verify")


def check_rows(counts):
    """A migration may add rows. One that drops or renames a table has to be named here."""
    with connection.cursor() as cursor:
        for table, count in counts.items():
            cursor.execute(f'SELECT count(*) FROM "{table}"')
            assert cursor.fetchone()[0] >= count, table


def check_spans_and_teams():
    """A release kept these inside other columns."""
    assert dict(PeriodTable.objects.values_list("key", "span")) == SPANS
    (team,) = set(Attempt.objects.exclude(team="").values_list("game", "challenge"))
    assert list(TeamGame.objects.values_list("game", "challenge")) == [team]


def check_pages(facts):
    browser = Client()
    browser.cookies["sessionid"] = facts["session"]
    for path, text in facts["pages"].items():
        page = browser.get(path)
        assert page.status_code == 200, path
        assert page.wsgi_request.user.username == facts["name"]
        assert text in page.text, path
    club = browser.get("/clubs/").context["clubs"].get()
    organisers = [each.user.username for each in club.memberships.organising()]
    assert (club.is_private, organisers) == (True, [facts["name"]])
    found = browser.get("/players/", {"q": facts["name"].upper()}).context["matches"]
    assert found[0].username == facts["name"]


def check_password(facts):
    browser = Client()
    browser.post("/accounts/login/", {"login": facts["name"], "password": facts["password"]})
    assert browser.get("/").wsgi_request.user.username == facts["name"]


def play_on(api, kept):
    path = f"/api/v1/games/{kept['id']}/"
    game = api.get(path).json()
    for move in kept["moves"]:
        request = {"version": game["version"], "move": move}
        answer = api.post(f"{path}moves/", request, content_type="application/json")
        assert answer.status_code == 200, answer.text
        game = answer.json()
    assert (game["status"], game["position"]["score"]) == ("finished", kept["score"])
    new = {"difficulty": "novice", "players": 2}
    assert api.post("/api/v1/games/", new, content_type="application/json").status_code == 201


def check_it_all_comes_back_and_nothing_hears_of_it(file, monkeypatch):
    before = every_row()
    assert main(["backup", file]) == 0
    stored("end-skull", User.objects.create_user("latecomer"))
    ApiToken.objects.all().delete()

    heard = []
    with monkeypatch.context() as patch:
        for name in ("pre_save", "post_save", "pre_delete", "m2m_changed"):
            patch.setattr(getattr(signals, name), "send", lambda *_, **sent: heard.append(sent))
        patch.setattr(connection, "on_commit", lambda *job, **options: heard.append(job))
        assert main(["restore", file, "--replace"]) == 0
    assert every_row() == before
    assert heard == []

"""Nothing is lost between a backup and its restore."""

import io
import math
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import UUID

import pytest
from django.db import connection, models
from django.test.utils import isolate_apps

from accounts.models import User
from fiweb.backup import secret_key
from fiweb.backup.archive import Archive
from fiweb.backup.dumping import dump
from fiweb.backup.loading import load
from fiweb.backup.schema import Schema
from games.models import Game
from tests.fiweb.backup.contents import lines_of
from tests.records import stored

AWKWARD_TEXT = "Väinö 🏝 \u2028 e\u0301 \t \r\n \\N \\. %s ' \" \x7f"
AWKWARD_VALUES = {
    "text": [AWKWARD_TEXT, "", "null", "\\.", "x" * 200_000],
    "whole": [2**63 - 1, -(2**63), 2**53 + 1, 0],
    "real": [0.1 + 0.2, 5e-324, 1.7976931348623157e308, math.inf, -math.inf, 3.0],
    "truth": [True, False],
    "moment": [datetime(2027, 3, 1, 1, 2, 3, 999_999, UTC), datetime(1, 1, 2, tzinfo=UTC)],
    "day": [date(9999, 12, 31)],
    "hour": [time(23, 59, 59, 1)],
    "span": [timedelta(days=99_999, microseconds=1), -timedelta(microseconds=1), timedelta(0)],
    "exact": [Decimal("-12345.67890")],
    "uuid": [UUID(int=2**128 - 1)],
    "blob": [bytes(range(256)), b""],
    "json": [
        {"big": 2**80, "real": 0.1 + 0.2, AWKWARD_TEXT: [None, True, {}]},
        "null",
        "12",
        12,
        [],
        models.Value(None, models.JSONField()),
    ],
}


@pytest.fixture
def oddity(transactional_db, monkeypatch):
    """The only table that backups see, with every kind of column that an app might add."""
    with isolate_apps("fiweb"):

        class Oddity(models.Model):  # noqa: DJ008
            text = models.TextField(null=True)  # noqa: DJ001
            whole = models.BigIntegerField(null=True)
            real = models.FloatField(null=True)
            truth = models.BooleanField(null=True)
            moment = models.DateTimeField(null=True)
            day = models.DateField(null=True)
            hour = models.TimeField(null=True)
            span = models.DurationField(null=True)
            exact = models.DecimalField(null=True, max_digits=10, decimal_places=5)
            uuid = models.UUIDField(null=True)
            blob = models.BinaryField(null=True)
            json = models.JSONField(null=True)
            touched = models.DateTimeField(auto_now=True)
            order = models.GeneratedField(
                expression=models.F("whole"), output_field=models.BigIntegerField(), db_persist=True
            )

            class Meta:
                app_label = "fiweb"

    with connection.schema_editor() as editor:
        editor.create_model(Oddity)
    monkeypatch.setattr(Schema, "tables", {Oddity._meta.db_table: Oddity})
    yield Oddity
    with connection.schema_editor() as editor:
        editor.delete_model(Oddity)


def test_every_kind_of_value_comes_back(oddity):
    for column, values in AWKWARD_VALUES.items():
        for value in values:
            oddity.objects.create(**{column: value})
    rows = oddity.objects.annotate(no_json=models.Q(json__isnull=True)).order_by("pk").values()
    before = list(rows.all())
    headings = dump(file := io.BytesIO())
    oddity.objects.update(text="changed")
    load(Archive(file, "backup"), headings, Schema.of_database())
    assert list(rows.all()) == before
    assert len(before) == sum(map(len, AWKWARD_VALUES.values()))


def test_the_id_of_a_deleted_user_is_not_used_again(fiweb, file, player):
    gone = User.objects.create_user("gone").pk
    User.objects.filter(pk=gone).delete()
    fiweb("backup", file)
    User.objects.create_user("later")
    assert fiweb("restore", file, "--replace")[0] == 0
    assert User.objects.create_user("newcomer").pk == gone + 1


def test_the_operator_s_own_key_stays_out_of_the_file(fiweb, file, player, settings, monkeypatch):
    stored("end-skull", player)
    settings.SECRET_KEY = "the operator's own key"
    monkeypatch.setenv("FIWEB_SECRET_KEY", settings.SECRET_KEY)
    fiweb("backup", file)
    assert settings.SECRET_KEY not in str(lines_of(file.read_bytes()))
    assert "signed out" not in fiweb("restore", file, "--replace")[1]

    settings.SECRET_KEY = "another key"
    status, said = fiweb("restore", file, "--replace")
    assert (status, Game.objects.count()) == (0, 1)
    assert "set FIWEB_SECRET_KEY to the value that it had there" in said


def test_a_generated_key_is_not_printed_where_it_cannot_be_used(fiweb, file, settings, monkeypatch):
    fiweb("backup", file)
    generated, settings.SECRET_KEY = secret_key.generated_key(), "the operator's own key"
    monkeypatch.setenv("FIWEB_SECRET_KEY", settings.SECRET_KEY)
    said = fiweb("restore", file)[1]
    assert 'the "secret_key" in the first line' in said
    assert generated not in said
    assert lines_of(file.read_bytes())[0]["secret_key"] == generated

"""A restore migrates on SQLite, so this alone runs the migrations over data on PostgreSQL."""

import pytest

from tests.fiweb.backup.contents import tables_of
from tests.releases.sets import RELEASES
from tests.servers import Site, postgresql_server

LOAD_WITHOUT_MIGRATING = """
from fiweb.backup import archive, loading, restoring
with open({backup!r}, "rb") as file:
    old = archive.Archive(file, "the release's backup")
    schema, headings = restoring.inspect(old)
    schema.create()
    loading.load(old, headings, schema)
"""


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_release_on_postgresql_migrates_in_place(release, tmp_path):
    with postgresql_server() as url:
        site = Site(tmp_path, DATABASE_URL=url)
        site.python(LOAD_WITHOUT_MIGRATING.format(backup=str(release.backup)))
        site.run("migrate", "--skip-checks")
        assert "none damaged" in site.run("verify")
        site.run("backup", tmp_path / "migrated.gz")
    tables = tables_of((tmp_path / "migrated.gz").read_bytes())
    for table, count in release.facts["rows"].items():
        assert table == "django_migrations" or len(tables[table]["rows"]) >= count, table

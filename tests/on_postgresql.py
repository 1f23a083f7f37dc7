"""`python -m tests.on_postgresql` runs the tests that use the database on a scratch PostgreSQL."""

import os
import sys

import pytest

from tests.servers import postgresql_server


class DatabaseTestsOnly:
    def pytest_collection_modifyitems(self, items):
        fixtures = {"db", "transactional_db", "live_server"}
        items[:] = [
            item
            for item in items
            if "browser" not in item.fixturenames
            and (item.get_closest_marker("django_db") or fixtures & set(item.fixturenames))
        ]


if __name__ == "__main__":
    with postgresql_server() as url:
        os.environ["DATABASE_URL"] = url
        sys.exit(pytest.main(sys.argv[1:], plugins=[DatabaseTestsOnly()]))

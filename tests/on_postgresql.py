"""`python -m tests.on_postgresql` runs the database tests on a scratch PostgreSQL and Redis.

It takes the options of `manage.py test`. Each worker has a database of its own in both servers.
"""

import os
import subprocess
import sys

from tests.servers import ROOT, Redis, free_port, postgresql_server

if __name__ == "__main__":
    with postgresql_server() as url, Redis(free_port()) as redis:
        os.environ["DATABASE_URL"] = url
        os.environ["FIWEB_TEST_REDIS"] = redis.url.removesuffix("/0")
        sys.exit(subprocess.call([sys.executable, ROOT / "manage.py", "test", *sys.argv[1:]]))

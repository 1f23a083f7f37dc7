"""The real settings, with a scratch data folder and the slow parts made quick."""

import atexit
import os
import shutil
import tempfile

os.environ["FIWEB_DATA_DIR"] = tempfile.mkdtemp(prefix="fiweb-tests-")
atexit.register(shutil.rmtree, os.environ["FIWEB_DATA_DIR"], ignore_errors=True)
# Tests empty the cache, so they never take REDIS_URL, which may be a real site's.
os.environ["REDIS_URL"] = ""
if _scratch_redis := os.environ.get("FIWEB_TEST_REDIS"):
    _worker = os.environ.get("PYTEST_XDIST_WORKER", "gw0")
    os.environ["REDIS_URL"] = f"{_scratch_redis}/{_worker.removeprefix('gw')}"

from fiweb.settings import *  # noqa: E402, F403
from fiweb.settings import DATA_DIR, DATABASES, REDIS_URL, STATIC_ROOT, STORAGES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, not memory, so that threads meet the same locks as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 4096  # one test uses more than the 128

DATABASES["default"]["CONN_MAX_AGE"] = 0  # or a live server would keep the test database open

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()
STATICFILES_DIRS = [DATA_DIR / "joined"]  # the browser tests put the joined style sheets here
STATICFILES_DIRS[0].mkdir()
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
PUSH_SERVICES = ["push.invalid"]  # no test may reach a real one

# Tests call the tasks that they are about; tests/site/ runs real workers.
CELERY_BROKER_URL = REDIS_URL or "memory://"
SEEDS_AT_SHORT_NOTICE = 0  # a daily opens at once and empty, unless a test is about certifying it
SLICE_SECONDS = 600  # one call plays a whole game, unless a test is about slices

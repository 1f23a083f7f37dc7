from fiweb.settings import *  # noqa: F403

ROOT_URLCONF = "tests.site.rigged.urls"
CELERY_IMPORTS = ["tests.site.rigged.tasks"]

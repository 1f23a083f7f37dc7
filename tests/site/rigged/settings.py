from tests.site.rigged.idle_bots import *  # noqa: F403

ROOT_URLCONF = "tests.site.rigged.urls"
CELERY_IMPORTS = ["tests.site.rigged.tasks"]
CACHES["default"]["BACKEND"] = "tests.site.rigged.cache.Breakable"  # noqa: F405
RATE_LIMITS["requests"] = 1000, 1  # noqa: F405 (so few that each is counted in the cache)

"""Warnings and errors go to standard error, whatever DEBUG says."""

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s", "datefmt": "%F %T"}
    },
    "filters": {"no_traceback": {"()": "fiweb.logs.WithoutTraceback"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # a 404 or a refused move is not news
        "django.security.DisallowedHost": {"filters": ["no_traceback"]},
        "django.security.RequestDataTooBig": {"filters": ["no_traceback"]},
        "celery.worker.consumer.consumer": {"filters": ["no_traceback"]},  # Redis went away
    },
}

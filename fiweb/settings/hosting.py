"""The names, secrets and proxy of a site on a network."""

from fiweb.data_dir import generated_secret_key
from fiweb.settings.base import DATA_DIR, env

SECRET_KEY = env.str("FIWEB_SECRET_KEY", default="") or generated_secret_key(DATA_DIR)
# `fiweb serve --host` puts this machine's own names here when the variable is not set.
ALLOWED_HOSTS = env.str("FIWEB_ALLOWED_HOSTS", default="").replace(",", " ").split() or [
    "localhost",
    "127.0.0.1",
    "[::1]",
]

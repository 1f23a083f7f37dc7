"""Settings. Everything has a default that works; docs/running.md lists the variables."""

# ruff: noqa: F403

from fiweb.settings.accounts import *
from fiweb.settings.api import *
from fiweb.settings.background import *
from fiweb.settings.base import *
from fiweb.settings.guards import *
from fiweb.settings.hosting import *
from fiweb.settings.logs import *

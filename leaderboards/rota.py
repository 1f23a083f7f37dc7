"""Which day it is, and what its island is like. The engine has the rota, for bots to train on."""

from fiweb.i18n.zones import utc_today
from games.engine.rota import CLASSIC, NARROW, ROOMY, WEEK, Plan, plan_for, setup_for

__all__ = ["CLASSIC", "NARROW", "ROOMY", "WEEK", "Plan", "plan_for", "setup_for", "utc_today"]

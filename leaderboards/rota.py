"""Which day it is, and what its island is like. The engine has the rota, for bots to train on."""

from datetime import UTC, date

from django.utils import timezone

from games.engine.rota import CLASSIC, NARROW, ROOMY, WEEK, Plan, plan_for, setup_for

__all__ = ["CLASSIC", "NARROW", "ROOMY", "WEEK", "Plan", "plan_for", "setup_for", "utc_today"]


def utc_today() -> date:
    return timezone.now().astimezone(UTC).date()

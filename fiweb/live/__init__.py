"""Live updates. An event only says "now": the database has the truth, and pages fetch it."""

from fiweb.live.publishing import publish

__all__ = ["publish"]

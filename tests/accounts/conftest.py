from tests.leaderboards.conftest import clock, daily  # noqa: F401

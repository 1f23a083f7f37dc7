from django.core.cache import cache

from fiweb.celery import app
from games.house_bots.levels import why_no_reviews
from leaderboards.reviews import dailies


@app.task
def choose_games() -> None:
    dailies.forget_stale()
    for daily in [] if why_no_reviews() else dailies.lately_settled():
        # Choosing again changes nothing, so a cache that forgets costs only the time.
        if not cache.get(key := f"reviews-chosen:{daily.pk}"):
            dailies.choose_games(daily)
            cache.set(key, True, int(dailies.KEPT.total_seconds()))

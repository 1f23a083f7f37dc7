"""Stand-ins for the compiled search, for tests of what the site does around it."""

from concurrent.futures import Future

import pytest
from celery.app.task import Task

from fiweb.celery import app
from games import bots
from games.house_bots import thinking


@pytest.fixture
def search(monkeypatch):
    """A search that is still loading, until `search.loading.set_result(None)`."""
    fresh = thinking.Search()
    fresh.loading = Future()
    with monkeypatch.context() as patch:
        patch.setattr(thinking, "_in_background", lambda work: fresh.loading)
        fresh.start_loading()
    monkeypatch.setattr(thinking, "search", fresh)
    return fresh


@pytest.fixture
def captain_plays(search, monkeypatch):
    """captain_plays(choose) makes the search ready, with `choose` as captain."""
    real = bots.choose

    def install(choose=lambda position: real("deckhand", position)):
        def either(level, position, effort=None):
            return choose(position) if level == "captain" else real(level, position)

        monkeypatch.setattr(bots, "choose", either)
        search.loading.set_result(None)

    return install


@pytest.fixture
def real_search(monkeypatch):
    monkeypatch.setattr(thinking, "search", thinking.Search())
    thinking.search.start_loading().result()


class Outbox(list):
    """Queued tasks, as (name, arguments)."""

    def work(self):
        """Run them, and what they queue. Returns how many ran."""
        count = 0
        while self:
            name, arguments = self.pop(0)
            app.tasks[name](*arguments)
            count += 1
        return count


@pytest.fixture
def outbox(monkeypatch, transactional_db):
    sent = Outbox()
    monkeypatch.setattr(
        Task, "apply_async", lambda task, args, *more, **options: sent.append((task.name, args))
    )
    return sent


def crash(position):
    raise ZeroDivisionError

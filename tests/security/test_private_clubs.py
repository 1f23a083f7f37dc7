"""To an outsider, a private club's events, boards and games are like ones that don't exist."""

import re

import pytest

from accounts.models import User
from leaderboards.clubs import leagues
from tests.security.table import Row, rows_of
from tests.security.visits import Visitor
from tests.security.world import PRIVATE_TITLE

PRIVATE = {
    "event_id": ["club_running", "club_finished"],
    "challenge_id": ["club_board", "club_closed"],
    "game_id": ["club_sealed", "club_played", "club_table"],
    "other_id": ["club_played"],
    "flag_id": ["club_flag"],
}
LISTS = [
    "/", "/events/", "/events/calendar.ics", "/players/member/", "/tables/", "/desk/",
    "/fair-play/", "/leaderboards/", "/archive/", "/ratings/", "/api/v1/events/",
    "/api/v1/challenges/", "/api/v1/flags/",
]  # fmt: skip
ONE_TIME = re.compile(r'(value="|csrf[^"]*": "|token=")[\w:-]{12,}', re.IGNORECASE)

pytestmark = pytest.mark.slow


@pytest.fixture
def world(shared_world, db):
    return shared_world


def by_id(world):
    """One row for each method of each route that takes such an id, so a new route is tried too."""
    rows = {(row.method, row.match.route): row for row in reversed(rows_of(world))}
    for row in rows.values():
        for argument in PRIVATE.keys() & row.match.kwargs.keys():
            yield row, argument


def answer(visitor, row, who, argument, new_id):
    path = row.path.replace(f"/{row.match.kwargs[argument]}/", f"/{new_id}/")
    seen = visitor.visit(Row(row.method, path, body=row.body), who)
    assert not seen.changed, f"{path}: {who} {seen}"
    told = f"{seen.response.get('Location', '')} {seen.content}"
    told = re.sub(rf"(/|%2F){new_id}\b", "/ID", told)
    return [seen.response.status_code, *ONE_TIME.sub("", told).splitlines()]


@pytest.mark.parametrize("who", ["visitor", "other-organiser", "staff"])
def test_every_route_answers_as_if_there_were_no_such_thing(world, who):
    visitor, tried = Visitor(world), set()
    for row, argument in by_id(world):
        unknown = answer(visitor, row, who, argument, 987654321)
        for name in PRIVATE[argument]:
            assert answer(visitor, row, who, argument, world.names[name]) == unknown, (row, name)
        tried.add(argument)
    assert tried == set(PRIVATE)


def mentions(world, who):
    private = [world.names[name] for names in PRIVATE.values() for name in names]
    words = [PRIVATE_TITLE, world.names["club_season"], *(it for it in private if type(it) is str)]
    visitor = Visitor(world)
    pages = {path: visitor.visit(Row("GET", path), who).content for path in LISTS}
    return {path for path, page in pages.items() if any(word in page for word in words)}


def test_no_list_mentions_them_to_an_outsider(world):
    assert {"/", "/events/", "/api/v1/events/"} <= mentions(world, "member")
    for who in ("visitor", "other-organiser", "director", "staff"):
        assert not mentions(world, who), who


def test_someone_who_is_removed_keeps_only_their_own_games(world):
    owner, member = (User.objects.get(username=name) for name in ("owner", "member"))
    leagues.remove_member(owner, world.names["club"], member)
    visitor = Visitor(world)
    for path, status in {
        "/events/{club_finished}/": 404,
        "/challenges/{club_closed}/": 404,
        "/clubs/{club}/my-calendar.ics?key={feed_key}": 404,
        "/games/{club_played}/replay/": 200,
    }.items():
        seen = visitor.visit(Row("GET", path.format(**world.names)), "member")
        assert seen.response.status_code == status, path
    assert not mentions(world, "member") & {"/events/", "/api/v1/events/", "/players/member/"}

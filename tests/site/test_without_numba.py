"""A real site on a machine for which numba has no build."""

import re
import sys
from urllib.parse import urlencode

import pytest

from fiweb.http.refusals import Refusal
from games import bots
from games.engine import Setup
from games.races.services import start_race
from leaderboards.events.desk.directing import player_or_bot
from leaderboards.events.models import Event
from leaderboards.services import todays_daily
from tests.servers import Site, wait_until
from tests.site.playing import play_out, sign_up

ABSENCE = "captain can&#x27;t run on this site&#x27;s server"
CSRF = "a" * 32


def site_with(folder, name, text):
    """Every one of its processes finds this module first."""
    (folder / name).write_text(text)
    return Site(folder, PYTHONPATH=str(folder)).migrated()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    hiding = "import sys; sys.modules['numba'] = sys.modules['llvmlite'] = None"
    with site_with(tmp_path_factory.mktemp("plain"), "sitecustomize.py", hiding) as site:
        site.token, session = sign_up(site, "ada")
        site.cookie = f"{session}; csrftoken={CSRF}"
        yield site
    assert "Traceback" not in site.log, site.log


def page(site, path, form=None):
    headers = {"Cookie": site.cookie, "X-CSRFToken": CSRF}
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    method, body = ("GET", None) if form is None else ("POST", urlencode(form))
    return site.request(method, path, body, headers)[1].decode()


def practice(site):
    setup = {"difficulty": "legendary", "roles": ["pilot", "diver"], "seed": "a"}
    return site.api("games/", setup, site.token)[1]


def test_a_new_sites_first_daily_is_certified_by_mate(site):
    html = page(site, "/")
    assert re.search(r"Par is <strong>\d+</strong>, set by mate", html)
    assert "captain usually sets par" not in html


def test_the_operator_is_told_once(site):
    wait_until(lambda: b'"ok"' in site.request("GET", "/ready")[1], "the workers")
    wait_until(lambda: "runs without captain" in site.log, "the warning")
    assert site.log.count("numba, which can't be imported") == 1


@pytest.mark.parametrize("path", ["/race/", "/tables/new/"])
def test_captain_is_not_offered_and_the_page_says_why(site, path):
    html = page(site, path)
    assert re.findall(r'value="(?:bot:)?(mate|captain)"', html)[-1] == "mate"
    assert ABSENCE in html


def test_a_seat_for_captain_is_refused(site):
    asked = {"difficulty": "novice", "seats": {"pilot": "me", "diver": "bot:captain"}}
    status, answer = site.api("games/", asked, site.token)
    assert (status, answer["code"]) == (422, "no-captain")


def test_a_hint_comes_from_mate(site):
    path = f"/games/{practice(site)['id']}/hint/"
    assert "captain is thinking" not in page(site, path, {})
    wait_until(lambda: ABSENCE in page(site, path), "the hint")
    assert "<li>" in page(site, path)


def test_a_review_is_refused_with_the_reason(site):
    game = play_out(site, practice(site), site.token)
    assert "Reviews need captain" in page(site, f"/games/{game['id']}/review/", {})
    assert site.python("print(Review.objects.count())") == "0"


@pytest.fixture
def no_numba(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    bots.playable_levels.cache_clear()
    yield
    bots.playable_levels.cache_clear()


def test_nobody_plays_in_captains_name(no_numba, outbox, player):
    todays_daily()
    assert [call[-1] for name, call in outbox if name.endswith("play_bot")] == ["deckhand", "mate"]
    with pytest.raises(Refusal, match="captain can't run"):
        start_race(player, "captain", Setup.parse("a", "novice", players=2))
    with pytest.raises(Refusal, match="captain can't run"):
        player_or_bot(Event(format="swiss"), "Captain")


def test_a_command_names_what_is_wrong_with_an_installed_numba(tmp_path):
    site = site_with(tmp_path, "numba.py", "raise ImportError('Numba needs NumPy 2.1 or less')")
    done = site.attempt("arena", "--games", 1)
    assert done.returncode == 1
    assert re.fullmatch(r"fiweb arena: .*NumPy 2.1 or less.*--level mate.\n", done.stderr)

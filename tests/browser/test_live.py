"""`listen` in a real browser, against the real `fiweb serve`."""

import psutil
import pytest

from tests.fiweb.live.readers import new_game, step
from tests.servers import IDLE_BOTS, wait_until
from tests.site.parts import Parts

LISTEN = """async (topic) => {
  window.heard = [];
  const { listen } = await import("/static/fiweb/live.js");
  listen(topic, (kind, data) => heard.push(data.version ?? kind));
}"""
SHOW = """(shown) => {
  Object.defineProperty(document, "hidden", { value: !shown, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Parts(tmp_path_factory.mktemp("site"), **IDLE_BOTS).migrated() as with_metrics:
        yield with_metrics
    assert "Traceback" not in with_metrics.log, with_metrics.log


@pytest.fixture(scope="module")
def token(site):
    return site.run("token", "anna")


def listen(page, url, game):
    page.goto(f"{url}/accounts/login/")
    page.evaluate(LISTEN, f"game:{game['id']}")
    hears(page, "open")


def hears(page, news):
    wait_until(lambda: page.evaluate("(news) => heard.includes(news)", news), repr(news))
    page.evaluate("heard = []")


def web_process(site):
    children = psutil.Process(site.process.pid).children()
    return next(child for child in children if "web" in child.cmdline())


def wait_for_streams(site, count):
    wait_until(lambda: site.metric("fiweb_open_streams") == count, f"{count} streams")


def test_more_tabs_than_a_browser_has_connections_share_one(site, page, token):
    games = [new_game(site, token) for _ in range(7)]
    tabs = [page, *(page.context.new_page() for _ in games[1:])]
    for tab, game in zip(tabs, games, strict=True):
        listen(tab, site.url, game)
    for tab, game in zip(tabs, games, strict=True):
        assert 1 not in tab.evaluate("heard")
        step(site, game, token)
        hears(tab, 1)
    wait_for_streams(site, 1)

    tabs[0].close()
    site.api(f"games/{games[-1]['id']}/resign/", {}, token)
    hears(tabs[-1], 2)


def test_a_page_catches_up_after_the_server_dies(site, page, token):
    game = new_game(site, token)
    listen(page, site.url, game)
    game = step(site, game, token)
    hears(page, 1)
    web_process(site).kill()  # `fiweb serve` starts another
    hears(page, "open")
    step(site, game, token)
    hears(page, 2)


def test_without_shared_workers_a_hidden_tab_lets_go(site, page, token):
    page.add_init_script("delete window.SharedWorker")
    game = new_game(site, token)
    listen(page, site.url, game)
    page.evaluate(SHOW, False)
    wait_for_streams(site, 0)
    page.evaluate(SHOW, True)
    hears(page, "open")
    step(site, game, token)
    hears(page, 1)


def test_a_bad_gateway_and_a_silent_connection_are_outlived(site, page, token, page_problems):
    page.add_init_script("delete window.SharedWorker")
    page.clock.install()
    page.route("**/live/*", lambda route: route.fulfill(status=502), times=2)
    listen(page, site.url, new_game(site, token))
    assert ["502" in problem for problem in page_problems] == [True, True]
    page_problems.clear()
    with page.expect_request("**/live/*"):
        page.clock.fast_forward("10:00")  # as a sleeping laptop does
    hears(page, "open")


def test_a_server_that_cannot_stream_is_asked_only_now_and_then(live_server, page):
    page.add_init_script("delete window.SharedWorker")
    asked = []
    page.on("request", lambda request: "/live/?" in request.url and asked.append(request))
    listen(page, live_server.url, {"id": "any"})
    page.wait_for_timeout(1000)
    assert len(asked) == 1

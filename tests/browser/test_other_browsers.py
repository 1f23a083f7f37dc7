"""A whole game in real WebKit and in real Firefox, and the stand-ins for what old Safari lacks."""

import re

import pytest
from PIL import ImageChops, ImageColor
from playwright.sync_api import expect

from games import services
from tests.browser import drivers
from tests.browser.clicks import QUIET, WON_GAME, click_move, next_controls, without_interruptions
from tests.records import recorded, stored
from tests.servers import ROOT, wait_until

TOKENS = (ROOT / "fiweb/static/fiweb/tokens.css").read_text("utf-8")
SPRITES = [".tile-art", ".island .pawn-art", ".card .art", "#open-options .icon"]
ESCAPE = "\ue00c"
WATCH = """
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(kind, (event) => {
    document.body.dataset.problem = event.message ?? event.reason ?? event.blockedURI;
  });
"""
SHOW_SPRITES = """
for (const use of document.querySelectorAll("use")) use.style.display = arguments[0] ? "" : "none";
"""
SCRUB = """
const slider = document.querySelector("#stepper input");
htmx.ajax = async () => {};
(async () => {
  for (let step = 0; step <= 150; step++) {
    slider.value = step % 100;
    slider.dispatchEvent(new Event("input"));
    await new Promise((resolve) => setTimeout(resolve));
  }
  slider.dataset.done = "yes";
})();
"""


@pytest.fixture
def sit_down(live_server, transactional_db, client_of, player):
    def open_game(page, width):
        page.send("SetWindowRect", width=width, height=900)
        page.goto(f"{live_server.url}/rules/")
        for cookie in client_of(player).cookies.values():
            page.send("AddCookie", cookie={"name": cookie.key, "value": cookie.value})
        page.run("localStorage.setItem('table', arguments[0])", QUIET)
        assert_both_themes_are_painted(page)
        game = services.create_game(WON_GAME.setup, player)
        page.goto(live_server.url + game.get_absolute_url())
        page.run(WATCH)
        assert_sprites_are_drawn(page)
        return game

    return open_game


def assert_both_themes_are_painted(page):
    light, dark, _ = re.findall(r"--paper: (#\w+)", TOKENS)
    for theme, paper in {"light": light, "dark": dark}.items():
        page.run("document.documentElement.dataset.theme = arguments[0]", theme)
        assert page.screenshot().getpixel((2, 100)) == ImageColor.getrgb(paper)


def assert_sprites_are_drawn(page):
    """Each kind changes what is on the screen."""
    page.run(SHOW_SPRITES, False)
    bare = page.screenshot()
    page.run(SHOW_SPRITES, True)
    boxes = [page.locator(sprite).box() for sprite in SPRITES]

    def are_drawn():
        change = ImageChops.difference(bare, page.screenshot())
        return all(change.crop(box).getbbox() for box in boxes)

    wait_until(are_drawn, "the sprites")


def win(page, game):
    table = page.locator("#table")
    while (done := int(table.get_attribute("data-version"))) < len(WON_GAME.moves):
        for control in next_controls(page, WON_GAME, done):
            control.click()
        wait_until(
            lambda done=done: table.get_attribute("data-version") != str(done),
            WON_GAME.moves[done],
            0.02,
        )
    assert page.locator("#verdict").inner_text() == "Escaped!"
    assert page.locator("body").get_attribute("data-problem") is None
    game.refresh_from_db()
    assert game.move_texts() == list(WON_GAME.moves)


def test_a_game_in_firefox(sit_down, tmp_path):
    with drivers.firefox(tmp_path) as page:
        win(page, sit_down(page, width=1200))


def test_a_game_in_webkit_without_popovers_as_on_an_old_ipad(sit_down, tmp_path, live_server):
    with drivers.webkit(tmp_path, without=["PopoverAttribute", "SharedWorker"]) as page:
        game = sit_down(page, width=768)
        assert page.run("return 'popover' in document.body || 'SharedWorker' in window") is False
        for name, close in [
            ("notes", lambda: page.press(ESCAPE)),
            ("notes", page.locator(".close-notes").click),
            ("site-nav", lambda: page.click_at(2, 300)),
        ]:
            popover = page.locator(f"#{name}")
            assert not popover.is_visible()
            page.locator(f"[popovertarget={name}]:not(.close-notes)").click()
            assert popover.is_visible()
            close()
            assert not popover.is_visible()
        win(page, game)

        page.goto(f"{live_server.url}{game.get_absolute_url()}replay/")
        page.run(WATCH + SCRUB)
        wait_until(lambda: page.locator("[data-done]").count(), "the scrubbing")
        assert page.locator("body").get_attribute("data-problem") is None
        wait_until(lambda: page.run("return location.search").endswith("=50"), "the address")


def test_the_island_is_as_large_without_container_queries(new_page, sign_in, live_server, player):
    def spoil(route):
        sheet = route.fetch().text()
        route.fulfill(
            body=re.sub(r"container-type|cq[wh]", "unknown", sheet), content_type="text/css"
        )

    game = stored("end-escaped", player, upto=0)
    new, old = pages = [new_page(viewport={"width": 390, "height": 720}) for _ in range(2)]
    old.route("**/*.css", spoil)
    old.add_init_script("CSS.supports = () => false")
    for page in pages:
        without_interruptions(page)
        sign_in(page, player)
    old.goto(live_server.url + game.get_absolute_url())
    click_move(old, recorded("end-escaped").moves[0])
    new.goto(old.url)
    for size in ({"width": 390, "height": 720}, {"width": 1024, "height": 768}):
        for page in pages:
            page.set_viewport_size(size)
        width = new.locator(".island").bounding_box()["width"]
        old.wait_for_function(
            "(width) => Math.abs(document.querySelector('.island').offsetWidth - width) < 2",
            arg=width,
        )
    expect(old.locator(".board-area")).to_have_css("container-type", "normal")


def test_a_confirmed_form_is_sent_without_request_submit(page, sign_in, live_server, player):
    page.add_init_script("delete HTMLFormElement.prototype.requestSubmit")
    sign_in(page, player)
    page.goto(f"{live_server.url}/friends/")
    form = page.locator("form[action='/clubs/']")
    form.evaluate("form => { form.dataset.confirm = 'Sure?'; }")
    form.locator("[name=name]").fill("Club")
    form.locator("button").click()
    form.evaluate("form => form.remove()")  # as a live page does
    page.get_by_role("alertdialog").get_by_role("button").first.click()
    expect(page.get_by_role("heading", name="Club")).to_be_visible()

from playwright.sync_api import expect

from games.links import island_url
from games.tutorial import LESSONS
from tests.browser.clicks import click_move, skip_animation
from tests.records import recorded, stored

PHONE = {"width": 360, "height": 640}


def test_the_tutorial_is_won_by_following_it(new_page, live_server):
    page = new_page(viewport=PHONE)
    page.goto(f"{live_server.url}/learn/")
    page.get_by_role("button", name="Show me how").click()
    for number, lesson in enumerate(LESSONS[1:-1], start=1):
        expect(page.locator("#table")).to_have_attribute("data-version", str(number))
        expect(page.locator(".pointed").first).to_be_in_viewport(ratio=1)
        if lesson.move.verb == "draw":
            skip_animation(page)
            page.locator("#finish").click()
        else:
            click_move(page, lesson.move_text)
    expect(page.locator(".coach")).to_contain_text("You escaped!")


def test_a_replay_steps_scrubs_links_and_plays_on(page, live_server, player):
    game = stored("end-escaped", player)
    page.goto(f"{live_server.url}/games/{game.pk}/replay/?move=97")
    page.get_by_role("button", name="To the end").click()
    expect(page.locator(".prompt")).to_contain_text("Everyone has left the island")
    page.get_by_role("slider").fill("40")
    expect(page).to_have_url(f"{live_server.url}/games/{game.pk}/replay/?move=40")
    page.locator('#log [data-move="98"]').click()
    expect(page.locator("#stepper output")).to_have_text("98/99")
    page.get_by_role("button", name="Play on from here").click()
    click_move(page, recorded("end-escaped").moves[-1])
    expect(page.locator("#score")).to_have_text("2370")


def test_two_games_step_side_by_side(page, live_server, player):
    long, short = stored("end-escaped", player), stored("end-escaped", player, upto=2)
    page.goto(f"{live_server.url}/games/{long.pk}/compare/{short.pk}/")
    page.get_by_role("button", name="Step forward").click()
    expect(page.locator(".prompt strong")).to_have_text(
        ["Turn 2: the Diver", "Turn 1: the Navigator"]
    )


def test_the_game_pages_are_accessible(
    new_page, live_server, sign_in, player, assert_accessible_in_both_themes
):
    page = new_page(viewport={"width": 360, "height": 800})
    sign_in(page, player)
    won, running = stored("end-escaped", player), stored("give-to-full-hand", player, upto=11)
    for path in [
        "/practice/",
        "/games/",
        "/rules/",
        "/learn/?lesson=3",
        island_url(recorded("layout-custom").setup),
        f"/games/{won.pk}/",
        f"/games/{won.pk}/replay/?move=60",
        f"/games/{won.pk}/compare/{won.pk}/?turn=5",
        f"/games/{running.pk}/",
    ]:
        page.goto(live_server.url + path)
        assert_accessible_in_both_themes(page, other_width=1440)
    for opener in (".hand.acting .card", "#open-options"):
        page.locator(opener).first.click()
        assert_accessible_in_both_themes(page, other_width=1440)
        page.keyboard.press("Escape")

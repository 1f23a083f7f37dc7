import pytest
from playwright.sync_api import expect

from games import bots, services
from games.coach.decisions import Verdict
from games.coach.models import Hint, Review
from games.engine import Setup, start
from games.races.services import start_race
from leaderboards.botladder import services as ladder
from tests.browser.clicks import click_move, without_interruptions
from tests.records import stored

PHONE = {"width": 360, "height": 640}
FITS = "document.querySelector('.controls').getBoundingClientRect().bottom <= innerHeight"
NARROW = "document.documentElement.scrollWidth <= innerWidth"
CROWD = Setup.parse("low tide", "normal", roles="pilot navigator diver engineer")


@pytest.fixture
def phone(new_page, sign_in, player, live_server, outbox, search):
    page = new_page(viewport=PHONE, base_url=live_server.url)
    without_interruptions(page)
    sign_in(page, player)
    return page


def test_a_hint_is_drawn_and_followed(phone, player, outbox, assert_accessible_in_both_themes):
    phone.goto(services.create_game(CROWD, player).get_absolute_url())
    phone.get_by_role("button", name="Hint").click()
    expect(phone.locator(".hint")).to_contain_text("thinking")
    outbox.work()
    plan = Hint.objects.get().plan
    expect(phone.locator(".island .plan circle")).to_have_count(len(plan))
    assert phone.evaluate(FITS)
    assert_accessible_in_both_themes(phone)
    click_move(phone, plan[0])
    expect(phone.locator(".hint li")).to_have_count(len(plan) - 1)
    phone.get_by_role("button", name="Hint").click()
    expect(phone.locator(".hint, .plan")).to_have_count(0)


def test_a_race_shows_the_rival_and_then_the_winner(
    phone, player, outbox, assert_accessible_in_both_themes
):
    phone.goto("/race/")
    assert_accessible_in_both_themes(phone)
    game = start_race(player, "deckhand", CROWD)
    outbox.work()
    phone.goto(game.get_absolute_url())
    expect(phone.locator(".tile .ghosts svg")).to_have_count(4)
    expect(phone.locator("#rival")).to_contain_text("Turn 1")
    for _ in range(4):
        click_move(phone, "pilot draw")
    expect(phone.locator("#rival")).to_contain_text("Turn 2")
    assert phone.evaluate(FITS)
    assert_accessible_in_both_themes(phone)
    services.resign(player, game.pk)
    phone.reload()
    expect(phone.locator("#rival h2")).to_have_text("The bot wins the race")
    assert_accessible_in_both_themes(phone)


def test_a_review_appears_by_itself_and_leads_back_to_play(
    phone, player, assert_accessible_in_both_themes
):
    game = stored("end-skull", player)
    phone.goto(game.get_absolute_url())
    phone.get_by_role("button", name="Review the game").click()
    expect(phone.locator("progress")).to_be_visible()
    assert_accessible_in_both_themes(phone)
    plan = [str(bots.choose("mate", start(game.setup).position))]
    verdicts = [vars(Verdict(0, 1, 2000, 1200, 50, plan, [0.9, 0.4]))]
    Review.objects.update(status="done", verdicts=verdicts, accuracy=0.1, final_points=game.score)
    expect(phone.locator(".mistake .plan circle")).to_have_count(1)
    assert phone.evaluate(NARROW)
    assert_accessible_in_both_themes(phone)
    phone.get_by_role("button", name="Try it from here").click()
    expect(phone.locator("#ask-hint")).to_be_visible()


def test_a_bot_is_made_and_listed(phone, player, assert_accessible_in_both_themes):
    phone.goto("/bots/mine/")
    phone.get_by_label("Name of a new bot").fill("W" * 30)
    phone.get_by_role("button", name="Make the bot").click()
    phone.get_by_label("Password").fill("low tide 42")
    phone.get_by_role("button", name="Confirm").click()
    expect(phone.locator("#new-token")).to_contain_text("fiweb_")
    assert phone.evaluate(NARROW)
    assert_accessible_in_both_themes(phone)
    ladder.next_game(player.bots.get())
    phone.get_by_role("link", name="Bot ladder").click()
    expect(phone.locator("#rungs .me")).to_contain_text("Owner: player")
    assert phone.evaluate(NARROW)
    assert_accessible_in_both_themes(phone)

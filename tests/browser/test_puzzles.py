from playwright.sync_api import expect

from games.puzzles import stock
from games.puzzles.models import PuzzleAttempt
from tests.browser.clicks import click_move, skip_animation
from tests.games.puzzles.made import BEST, WRONG, store

PHONE = {"width": 360, "height": 640}


def play(page, moves):
    for move in moves:
        click_move(page, move)
    skip_animation(page)  # or the tap would do only that
    page.locator("#finish").click()


def test_a_guest_fails_retries_and_solves_on_a_phone(
    new_page, live_server, assert_accessible, monkeypatch
):
    monkeypatch.setattr(stock, "take_in_shipped", lambda: None)
    page = new_page(viewport=PHONE, has_touch=True)
    store(), store()
    page.goto(live_server.url)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Puzzles").click()
    assert_accessible(page)
    page.get_by_role("link", name="Solve it").click()

    play(page, WRONG)
    page.get_by_role("button", name="Draw anyway").click()
    expect(page.locator(".puzzle-ending")).to_contain_text("Fools' Landing")
    expect(page.locator(".new-rating")).to_contain_text("(−")
    expect(page.locator("#again")).to_be_in_viewport(ratio=1)
    assert_accessible(page)

    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".puzzle-heading")).to_contain_text("Tried before")
    click_move(page, BEST[0])
    page.reload()
    assert_accessible(page)
    play(page, BEST[1:])
    expect(page.locator("#verdict")).to_have_text("Solved!")
    expect(page.locator(".new-rating")).to_have_count(0)

    first = page.url
    page.get_by_role("link", name="Next puzzle").click()
    expect(page).not_to_have_url(first)
    play(page, BEST)
    expect(page.locator(".new-rating")).to_contain_text("(+")
    assert [each.solved for each in PuzzleAttempt.objects.order_by("made_at")] == [False, True]

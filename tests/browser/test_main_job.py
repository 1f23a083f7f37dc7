"""The site's main job, against `fiweb serve` and its real workers."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.clicks import WON_GAME, click_move, register, without_interruptions

PLAY_BY_API = """async ([game, moves, version]) => {
  const headers = JSON.parse(document.body.getAttribute("hx-headers"));
  for (const move of moves) {
    const body = JSON.stringify({ move, version: version++ });
    const answer = await fetch(`/api/v1/games/${game}/moves/`, { method: "POST", headers, body });
    if (!answer.ok) throw Error(await answer.text());
  }
}"""


def test_register_win_and_see_the_score_ranked(site, page):
    record = WON_GAME
    score = list(record.states())[-1].position.score
    now = datetime.now(UTC)
    times = {"opens_at": now.isoformat(), "closes_at": (now + timedelta(hours=2)).isoformat()}
    island = {key: record.to_json()[key] for key in ("seed", "difficulty", "roles")}
    token = site.run("token", "director", "--staff")
    _, challenge = site.api("challenges/", {"title": "Low tide cup", **island, **times}, token)

    without_interruptions(page)
    register(page, site.url, "heron")
    page.get_by_role("link", name="Low tide cup").click()
    page.locator("#play").click()
    # test_tap_count.py taps its way through all of this game.
    first, middle, last = record.moves[:8], record.moves[8:-2], record.moves[-2:]
    for move in first:
        click_move(page, move)
    game_url = page.url
    page.goto(f"{site.url}/about/")
    page.evaluate(PLAY_BY_API, [game_url.split("/")[-2], middle, len(first)])
    page.goto(game_url)
    for move in last:
        click_move(page, move)
    expect(page.locator("#verdict")).to_have_text("Escaped!")
    expect(page.locator("#score")).to_have_text(str(score))

    page.goto(f"{site.url}/challenges/{challenge['id']}/")
    expect(page.get_by_role("row", name="heron")).to_have_text(
        re.compile(rf"1\s*heron.*{score}", re.S)
    )
    expect(page.get_by_role("row", name="deckhand")).to_be_visible(timeout=90_000)

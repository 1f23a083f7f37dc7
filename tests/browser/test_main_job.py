"""The site's main job, against `fiweb serve` and its real workers."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from games.engine import Record
from tests.browser.clicks import click_move, register, without_interruptions
from tests.records import FOLDER


def test_register_win_by_clicking_and_see_the_score_ranked(site, page):
    record = Record.read((FOLDER.parent / "browser" / "won-challenge.json").read_bytes())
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
    for move in record.moves:
        click_move(page, move)
    expect(page.locator("#verdict")).to_have_text("Escaped!")
    expect(page.locator("#score")).to_have_text(str(score))

    page.goto(f"{site.url}/challenges/{challenge['id']}/")
    expect(page.get_by_role("row", name="heron")).to_have_text(
        re.compile(rf"1\s*heron.*{score}", re.S)
    )
    expect(page.get_by_role("row", name="deckhand")).to_be_visible(timeout=90_000)

"""Plays moves as a person does: by the shortest way that the table shows."""

import re
from itertools import islice
from pathlib import Path

from playwright.sync_api import expect

from games.engine import Move, Phase, Record, Verb
from games.engine.moves import SPECIALS
from games.engine.steps import advance

WON_GAME = Record.read(Path(__file__).with_name("won-challenge.json").read_bytes())
QUIET = '{"pace": "off", "actions": false, "danger": false}'
OPTIONS = {
    "move": "Move here",
    "fly": "Fly here",
    "swim": "Swim here|The {role} swims here",
    "shore": "Shore up",
    "guide": "Guide the {party} here",
    "give": "Give to the {party}",
    "discard": "Discard",
    "escape": "Escape from the island!|Escape in the {role}'s helicopter!",
    "capture": "Capture the .*",
    "lift": "(Helicopter: |The {role}'s helicopter: )?{party}",
}


def without_interruptions(page):
    """Switch off the animation and the warnings, as a hurried player would."""
    page.add_init_script(f"localStorage.setItem('table', '{QUIET}')")


def choose(page, option):
    page.locator("#menu").get_by_role("button", name=option, exact=True).click()


def skip_animation(page):
    """Or the next click would do only that."""
    page.keyboard.press("Escape")


def click_move(page, text):
    page.wait_for_load_state()
    skip_animation(page)
    version = page.locator("#table").get_attribute("data-version")
    for control in controls_for(page, text):
        control.click()
    expect(page.locator("#table")).not_to_have_attribute("data-version", version)


def controls_for(page, text):
    """What to press for a move. Press each before asking for the next."""
    move = Move.parse(text)
    if move.verb == "draw":
        yield page.locator("#draw")
        return
    direct = page.locator(f'[data-plays="{text}"], #big-move[value="{text}"]')
    if direct.count():
        yield direct.first
    elif move.cell:
        yield from _to_a_tile(page, move)
    else:
        yield _card(page, move)
    if page.locator("#menu").is_visible():
        party = r" \+ ".join(pawn.title() for pawn in move.pawns)
        yield _option(page, OPTIONS[move.verb].format(role=move.role.title(), party=party))


def next_controls(page, record, done):
    """What to press to go on with a record after `done` moves: "End turn" wherever that will do."""
    state = next(islice(record.states(), done, None))
    moves = [Move.parse(text) for text in record.moves[done:]]
    if moves[0].verb is Verb.DRAW and _may_end_turn(state, moves):
        return [page.locator("#finish")]
    return controls_for(page, record.moves[done])


def _may_end_turn(state, moves):
    """Whether "End turn" draws no card before which the record plays a special one."""
    state, steps = advance(state, moves[0], then_draw=True)
    if [step.move for step in steps] != moves[: len(steps)]:
        return False
    goes_on = state.position.phase in (Phase.DISCARD, Phase.SWIM) and state.position.draws_left
    return not goes_on or _may_end_turn(state, moves[len(steps) :])


def _to_a_tile(page, move):
    tile = page.locator(f'.tile[data-cell="{move.cell}"]')
    is_marked = tile.get_attribute("data-plays")
    if move.verb == "sandbag" or (move.verb == "lift" and is_marked):
        yield _card(page, move)
        if page.locator("#menu").is_visible():
            yield _option(page, "Dry a flooded tile…|Fly someone to a tile…")
    elif is_marked and move.verb == "move":
        yield page.locator("#walk")
    elif is_marked:
        yield page.locator(f"#{move.role}")
        whom = "".join(move.pawns).title()
        yield _option(page, f"Guide the {whom} to a tile…" if whom else "Fly to a tile…")
    yield tile
    helicopter = _option(page, f"Use the {move.role.title()}'s helicopter…")
    if move.verb == "lift" and helicopter.count():
        yield helicopter


def _card(page, move):
    card = move.card or SPECIALS[move.verb]
    return page.locator(f'[data-role="{move.role}"] [data-card="{card}"]').first


def _option(page, words):
    return page.locator("#menu").get_by_role("button", name=re.compile(f"^({words})$"))


def register(page, site_url, name):
    page.goto(f"{site_url}/accounts/signup/")
    page.locator("[name=username]").fill(name)
    page.locator("[name=email]").fill(f"{name}@example.com")
    page.locator("[name=password1]").fill("a long walk on the beach")
    page.locator("[name=password1]").press("Enter")
    expect(page).not_to_have_url(f"{site_url}/accounts/signup/")

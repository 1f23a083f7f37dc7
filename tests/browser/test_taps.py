"""A tap does what was meant, and a menu says what each choice does."""

import random
import re
import time
from collections import Counter
from dataclasses import replace

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from games import services
from games.engine import Card, Move, Role, Setup, Verb, apply, legal_moves, start
from games.engine.pieces import TREASURES, Tile
from games.models import Game
from games.multiplayer import seats
from games.presentation.presenter import Board
from tests.browser.clicks import choose, without_interruptions
from tests.records import stored

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True}
LOW_TIDE = Setup.parse("low tide", "normal", roles="pilot navigator diver engineer")
# Every menu of a table, and those that their choices open, as lists of words.
MENUS = """([html, suggestions]) => {
  document.getElementById("screen").hidden = true; // or each menu would lay the island out again
  document.getElementById("table").outerHTML = html;
  document.getElementById("table").dataset.suggestions = suggestions;
  const buttons = () => [...document.querySelectorAll("#menu button")];
  const words = () => buttons().map((button) => button.textContent);
  const open = (piece) => (document.body.click(), piece.click(), words());
  return [...document.querySelectorAll(".tile, .card")].flatMap((piece) => {
    const first = open(piece);
    const lift = first.findIndex((text) => text.endsWith("helicopter…"));
    return lift < 0 ? [first] : [first, (buttons()[lift].click(), words())];
  });
}"""


@pytest.fixture
def sit_down(new_page, sign_in, live_server, player):
    def open_game(game, hurried=False):
        page = new_page(**PHONE)
        if hurried:
            without_interruptions(page)
        sign_in(page, player)
        page.goto(live_server.url + game.get_absolute_url())
        return page

    return open_game


def played(game):
    return [str(move) for move in Game.objects.get(pk=game.pk).log()]


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch_screen(page, x, y, kinds):
    cdp = page.context.new_cdp_session(page)
    now = time.time()  # stated, so that a busy machine can't draw two taps apart
    for step, kind in enumerate(kinds):
        points = [{"x": x, "y": y}] if kind == "touchStart" else []
        event = {"type": kind, "touchPoints": points, "timestamp": now + step * 0.05}
        cdp.send("Input.dispatchTouchEvent", event)
    return cdp


def sent_by(page):
    requests = []
    page.on("request", lambda request: request.method == "POST" and requests.append(request))
    return requests


SKIPS = {
    "click": lambda page: page.locator("#finish").click(),
    "double click": lambda page: page.locator("#finish").dblclick(),
    "tap": lambda page: page.locator("#finish").tap(),
    "shortcut": lambda page: page.keyboard.press("e"),
    "enter": lambda page: page.locator("#finish").press("Enter"),
    "space": lambda page: page.locator("#finish").press("Space"),
}


def test_whatever_skips_the_animation_does_nothing_else(sit_down, live_server, player):
    page = sit_down(services.create_game(LOW_TIDE, player))
    page.clock.install()
    page.clock.pause_at(2_000_000_000)
    sent = sent_by(page)
    for name, skip in SKIPS.items():
        game = services.create_game(LOW_TIDE, player, moves=[Move.parse("pilot draw")])
        page.goto(live_server.url + game.get_absolute_url())
        page.locator("#draw").click()
        expect(page.locator("#table")).to_have_attribute("data-version", "2")
        page.clock.run_for(10)
        expect(page.locator("#reveal")).to_be_visible()
        expect(page.locator("#finish")).to_have_text("Draw the rest")
        sent.clear()
        skip(page)
        expect(page.locator("#reveal")).to_be_hidden()
        page.locator("#draw").press("Enter")
        expect(page.locator("#table")).to_have_attribute("data-version", "3")
        assert ["finish=" in request.post_data for request in sent] == [False], name


def test_a_teammates_animation_takes_no_letter_from_the_chat(sit_down, player, stranger):
    setup = Setup.parse("low tide", "normal", roles="pilot diver")
    game = seats.create_table(stranger, setup, {Role.PILOT: "me", Role.DIVER: "open"})
    game = seats.join(player, game.pk, "diver", game.invite)
    page = sit_down(game)
    page.clock.install()
    page.clock.pause_at(2_000_000_000)
    services.play_move(stranger, game.pk, game.version, "pilot draw")
    page.evaluate("document.dispatchEvent(new Event('table-changed'))")
    expect(page.locator("#table")).to_have_class("table showing")
    page.locator("#notes").evaluate("notes => notes.showPopover()")
    page.locator("#chat-text").press_sequentially("hello")
    expect(page.locator("#chat-text")).to_have_value("hello")


@pytest.mark.parametrize("touch", [False, True])
def test_a_double_tap_presses_nothing_that_its_first_half_uncovers(sit_down, player, touch):
    setup = Setup.parse("low tide", "normal", roles="pilot diver")
    game = services.create_game(setup, player)
    page = sit_down(game, hurried=True)
    page.locator('[data-card="sandbags"]').click(button="right")
    # The menu lies over a flooded tile, which its choice makes a target.
    x, y = centre(page.locator("#c1"))
    here = centre(page.locator("#menu button").last)
    page.locator("#menu").evaluate(
        "(menu, [x, y]) => menu.style.translate = `${x}px ${y}px`", [x - here[0], y - here[1]]
    )
    sent = sent_by(page)
    if touch:
        touch_screen(page, x, y, ["touchStart", "touchEnd"] * 2)
    else:
        page.mouse.dblclick(x, y)
    expect(page.locator("#c1.target")).to_be_visible()
    assert not sent
    page.locator("#c1").click()
    expect(page.locator("#c1")).to_have_attribute("data-state", "dry")


def test_a_flooded_tile_is_shored_up_unless_one_asks_for_more(sit_down, player):
    game = services.create_game(LOW_TIDE, player, moves=[Move.parse("pilot draw")] * 4)
    page = sit_down(game, hurried=True)
    tile, menu, sent = page.locator("#c1"), page.locator("#menu"), sent_by(page)
    expect(tile).to_have_attribute("aria-description", re.compile("^Shore up"))
    cdp = touch_screen(page, *centre(tile), ["touchStart"])
    expect(menu.get_by_role("button")).to_contain_text(["Move here", "Shore up"])
    cdp.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.locator("[data-plays*=' move ']").first.dispatch_event("click", {"detail": 1})
    expect(menu).to_be_hidden()  # and no more than that
    assert not sent

    page.locator("#walk").click()
    tile.click()
    expect(page.locator("#c1 [data-pawn=navigator]")).to_be_visible()
    page.locator("#undo").click()
    expect(page.locator("#c1 [data-pawn=navigator]")).to_be_hidden()
    tile.click()
    expect(tile).to_have_attribute("data-state", "dry")
    page.mouse.down(click_count=2)  # the tile is now marked for a walk
    page.mouse.up(click_count=2)
    assert len(sent) == 3
    assert played(game)[4:] == ["navigator shore c1"]


def test_a_badge_stands_above_its_tiles_name(sit_down, player):
    page = sit_down(services.create_game(LOW_TIDE, player, moves=[Move.parse("pilot draw")] * 4))
    page.set_viewport_size({"width": 1280, "height": 800})
    face, badge = page.locator("#c1 .face"), page.locator("#c1 .tap-mark")
    name_height = face.evaluate("face => parseFloat(getComputedStyle(face, '::after').height)")
    face_bottom, badge_bottom = (
        each.evaluate("each => each.getBoundingClientRect().bottom") for each in (face, badge)
    )
    assert 0 < name_height <= face_bottom - badge_bottom


def test_a_double_tap_does_not_escape(sit_down, player):
    page = sit_down(stored("end-escaped", player, upto=98), hurried=True)
    sent = sent_by(page)
    touch_screen(page, *centre(page.locator("#big-move")), ["touchStart", "touchEnd"] * 2)
    expect(page.locator("#menu")).to_contain_text("This can't be undone.")
    assert not sent


def test_of_two_swimmers_the_one_who_is_named_swims(sit_down, player):
    setup = Setup.parse("s6", "legendary", roles="pilot engineer")
    texts = ["pilot move c3", *["pilot draw"] * 5, *["engineer draw"] * 3]
    game = services.create_game(setup, player, moves=map(Move.parse, texts))
    page = sit_down(game, hurried=True)
    expect(page.locator(".prompt")).to_contain_text("The Pilot must swim")
    page.locator("#b3").click()
    expect(page.locator("#menu button")).to_have_text(
        ["The Pilot swims here", "The Engineer swims here"]
    )
    choose(page, "The Pilot swims here")
    expect(page.locator(".prompt")).to_contain_text("The Engineer must swim")
    page.locator("#c2").click()
    expect(page.locator("#c2 [data-pawn=engineer]")).to_be_visible()
    assert played(game)[-2:] == ["pilot swim b3", "engineer swim c2"]


def varied_positions(roles):
    """From seeded random games: a position for each count of roles to which each verb is open."""
    found = {}
    for seed in range(25):
        rng, state = random.Random(seed), start(Setup.parse(f"s{seed}", "elite", roles=roles))
        while moves := legal_moves(state.position):
            movers = Counter(verb for verb, _ in {(move.verb, move.role) for move in moves})
            for verb, count in movers.items():
                found.setdefault((verb, count, state.position.phase), state.position)
            verb = rng.choice(sorted(movers))
            state = apply(state, rng.choice([move for move in moves if move.verb is verb]))
    position = start(Setup.parse("s0", "elite", roles=roles)).position
    found[Verb.ESCAPE, len(roles), position.phase] = replace(
        position,
        captured=tuple(TREASURES),
        pawns=dict.fromkeys(position.roles, position.island.cells[Tile.FOOLS_LANDING]),
        hands=dict.fromkeys(position.roles, (Card.HELICOPTER, Card.SANDBAGS)),
    )
    return found


def test_no_two_moves_in_one_menu_have_the_same_words(sit_down, player):
    roles = ["pilot", "navigator", "messenger", "engineer"]
    page = sit_down(services.create_game(Setup.parse("s0", "elite", roles=roles), player))
    positions = varied_positions(roles)
    assert {Verb.SWIM, Verb.LIFT, Verb.SANDBAG} <= {verb for verb, n, _ in positions if n > 1}
    offered = set()
    for number, (kind, position) in enumerate(positions.items()):
        legal, mine = legal_moves(position), roles[:: 1 + number % 2]
        board = Board(
            position,
            moves=[move for move in legal if move.role in mine],
            others=[move for move in legal if move.role not in mine],
        )
        html = render_to_string("games/board/board.html", {"board": board, "prefix": ""})
        menus = page.evaluate(MENUS, [html, board.suggestions])
        offered.update(text for words in menus for text in words)
        for words in menus:
            assert len(set(words)) == len(words), (kind, words)
    assert any(text.endswith("swims here") for text in offered)
    assert {"Swim here", "Escape in the Pilot's helicopter!", "Pilot"} <= offered
    assert "undefined" not in offered

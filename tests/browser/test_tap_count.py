"""How many taps a whole game takes on a phone, with the warnings on and nothing scrolled."""

from itertools import count

from playwright.sync_api import expect

from games import services
from games.engine import Move, Phase, Verb
from games.models import Game
from tests.browser.clicks import WON_GAME, next_controls

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
CENTRE = """(control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const centre = [x + width / 2, y + height / 2];
  return !scrollY && control.contains(document.elementFromPoint(...centre)) && centre;
}"""


def decisions(record):
    """Every move but the draws, which are chance, and one for ending each turn."""
    moves = zip(record.states(), map(Move.parse, record.moves), strict=False)
    return sum(
        move.verb is not Verb.DRAW or state.position.phase is Phase.ACTIONS for state, move in moves
    )


def tap_through(page, record):
    """Plays the record by touch, and returns what was tapped for which move."""
    touch, seconds, taps = page.context.new_cdp_session(page), count(2_000_000_000), []

    def tap(control, move):
        centre = control.evaluate(CENTRE)
        assert centre, f"{control} is covered or out of sight"
        time = next(seconds)  # a second apart, or two would be a double tap
        for kind, points in ("Start", [dict(zip("xy", centre, strict=True))]), ("End", []):
            event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": time}
            touch.send("Input.dispatchTouchEvent", event)
        taps.append(move)
        page.wait_for_function("count => window.clicks === count", arg=len(taps))

    table = page.locator("#table")
    while (done := int(table.get_attribute("data-version"))) < len(record.moves):
        move = record.moves[done]
        for control in next_controls(page, record, done):
            tap(control, move)
        if page.locator("#warning").is_visible():
            tap(page.get_by_role("button", name="Draw anyway"), move)
        expect(table).not_to_have_attribute("data-version", str(done))
    return taps


def open_on_a_phone(page, url):
    """Without the animation, which a player can wait out."""
    page.add_init_script("""
      localStorage.setItem("table", '{"pace": "off"}');
      window.clicks = 0;
      addEventListener("click", () => window.clicks++, { capture: true });
    """)
    page.goto(url)


def test_a_won_game_takes_at_most_five_taps_for_four_decisions(
    new_page, live_server, sign_in, player
):
    record = WON_GAME
    game, page = services.create_game(record.setup, player), new_page(**PHONE)
    sign_in(page, player)
    open_on_a_phone(page, live_server.url + game.get_absolute_url())
    taps = tap_through(page, record)
    game = Game.objects.get(pk=game.pk)
    assert game.escaped
    assert game.move_texts() == list(record.moves)
    print(f"{len(taps)} taps for {decisions(record)} decisions and {len(record.moves)} moves")
    assert len(taps) <= 1.25 * decisions(record)

import random
import re

from django.template.loader import render_to_string
from django.utils import translation

from games import engine
from games.models import Game
from games.presentation.game_page import GamePage
from games.presentation.presenter import Board
from tests.servers import ROOT

CACHED = re.compile(r"{% cache None (\w+) (.*?) %}(.*?){% endcache %}", re.DOTALL)
LONE_INCLUDE = re.compile(r'{% include "\S+" with (.*) only %}')


def test_a_cached_part_sees_only_the_values_in_its_key():
    """Or it could be stale, or show one reader another's text."""
    source = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    found = CACHED.findall(source)
    assert len(found) == len({name for name, _, _ in found}) == source.count("{% cache ") > 0
    for _, key, body in found:
        include = LONE_INCLUDE.fullmatch(body.strip())
        assert include, body
        assert [value.partition("=")[2] for value in include[1].split()] == key.split()


def test_a_board_is_the_same_with_and_without_the_cache(settings):
    rng, state = random.Random(1), engine.start(engine.Setup.parse("a", "novice", players=3))
    positions = []
    while len(positions) < 15 and not state.position.outcome:
        positions.append(state.position)
        state = engine.apply(state, rng.choice(engine.legal_moves(state.position)))

    game = Game(status=Game.Status.PLAYING)

    def boards():
        for position in positions:
            for language, prefix in [("en", ""), ("fi", ""), ("fi", "2-")]:
                with translation.override(language):
                    board = Board(position, engine.legal_moves(position))
                    page = GamePage(game, board, is_player=not prefix)
                    context = {"board": board, "prefix": prefix, "game": game, "page": page}
                    yield render_to_string("games/board/replay_reply.html", context)
                    yield render_to_string("games/board/reply.html", context)

    cached = list(boards())
    no_cache = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
    settings.CACHES = settings.CACHES | {"template_fragments": no_cache}
    assert cached == list(boards())
    assert len(set(cached)) > 2 * len(positions)

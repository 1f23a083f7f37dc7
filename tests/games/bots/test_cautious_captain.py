import pytest

from games.bots import cautious_captain
from games.engine import Move, Setup, history
from tests.games.bots.games import RELEASED_CAPTAINS_GAMES

pytestmark = pytest.mark.slow


def test_it_plays_every_move_that_the_release_played():
    game = RELEASED_CAPTAINS_GAMES[2]
    setup = Setup.parse(
        game["seed"], game["difficulty"], roles=game["roles"], layout=game["layout"]
    )
    moves = list(map(Move.parse, game["moves"]))
    states = list(history(setup, moves))[:-1]
    assert [cautious_captain.choose(state.position) for state in states] == moves

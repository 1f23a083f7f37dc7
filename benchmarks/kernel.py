"""How many random moves a second the compiled kernel plays on one core.

Each move lists every legal move, picks one evenly and plays it. Run: python -m benchmarks.kernel
"""

import sys
import time

import numpy as np
from numba import njit

from games.bots.kernel.chance import play_at_random
from games.bots.kernel.codec import encode_game, encode_island
from games.bots.kernel.records import MOVES, blank
from games.engine import Setup, start

TARGET = 10_000_000
OPENINGS = 300
GAMES_EACH = 500


@njit
def play_games(games: np.ndarray, islands: np.ndarray, moves: np.void, rounds: int) -> int:
    played, scratch = 0, games[:1].copy()
    for luck in range(rounds * len(games)):
        opening = luck % len(games)
        scratch[0] = games[opening]
        played += play_at_random(scratch[0], islands[opening], moves, luck << 32)
    return played


def main() -> int:
    setups = [Setup.parse(f"bench-{n}", "normal", players=2 + n % 3) for n in range(OPENINGS)]
    positions = [start(setup).position for setup in setups]
    games = np.array([encode_game(position) for position in positions])
    islands = np.array([encode_island(position) for position in positions])
    play_games(games, islands, blank(MOVES), 1)
    began = time.process_time()
    played = play_games(games, islands, blank(MOVES), GAMES_EACH)
    rate = played / (time.process_time() - began)
    print(f"{played:,} moves in {OPENINGS * GAMES_EACH:,} games: {rate / 1e6:.1f} million a second")
    return 0 if rate >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())

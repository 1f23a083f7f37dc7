"""The demo accounts, and how each of them plays."""

import random
from dataclasses import dataclass

from accounts.models import User
from games import bots
from games.engine import Move, Phase, Setup, Verb, apply, legal_moves, start

PREFIX = "demo-"
DIRECTOR = f"{PREFIX}keeper"
# The share of turns in which each plans like mate. In the others, they play like deckhand.
CARE = {
    "heron": 0.7, "osprey": 0.85, "puffin": 0.75, "curlew": 0.6, "gannet": 0.5, "tern": 0.4,
    "plover": 0.3, "cuckoo": 0.25, "petrel": 0.2, "avocet": 0.1, "dunlin": 0.05, "skua": 0.0,
}  # fmt: skip
NAMES = [DIRECTOR, *(PREFIX + bird for bird in CARE)]
STRAY_STEPS = 0.04


@dataclass(frozen=True)
class Player:
    user: User
    care: float
    strays: float = STRAY_STEPS

    def game_on(self, setup: Setup, rng: random.Random) -> list[Move]:
        """A whole game. The bots see only its positions."""
        state, moves = start(setup), []
        levels: dict[int, str] = {}
        while not (position := state.position).outcome:
            level = "mate" if rng.random() < self.care else "deckhand"
            steps = []
            if position.phase is Phase.ACTIONS and rng.random() < self.strays:
                steps = [move for move in legal_moves(position) if move.verb is Verb.MOVE]
            level = levels.setdefault(position.turn, level)
            moves.append(rng.choice(steps) if steps else bots.choose(level, position))
            state = apply(state, moves[-1])
        return moves

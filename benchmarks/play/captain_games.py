"""Plays a game for each line of its input, with whichever `captain` is on its path.

It uses only names that every release has, so it runs on a release's source too.
"""

import json
import sys
import time
from typing import Any

from games import bots
from games.engine import Setup, apply, start


def play(setup: Setup) -> dict[str, Any]:
    state, moves, began = start(setup), [], time.process_time()
    while not state.position.outcome:
        move = bots.choose("captain", state.position)
        state = apply(state, move)
        moves.append(str(move))
    end = state.position
    seconds = time.process_time() - began
    return {
        "outcome": end.outcome,
        "score": end.score,
        "turns": end.turn,
        "seconds": seconds,
        "moves": moves,
    }


if __name__ == "__main__":
    bots.warm_up()
    for line in sys.stdin:
        wanted = json.loads(line)
        print(json.dumps({**wanted, **play(Setup.parse(**wanted))}), flush=True)

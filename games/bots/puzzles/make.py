"""Makes the puzzles that a new site starts with, from games that the planner plays unaided.

    python -m games.bots.puzzles.make

The same weights give the same file, whatever the number of processes.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from games import bots
from games.bots.arena import play_all
from games.bots.puzzles import collection
from games.bots.puzzles.collection import Found
from games.bots.puzzles.themes import Theme, themes_of
from games.bots.puzzles.verifying import find
from games.bots.search.thinker import Thinker
from games.engine import LAYOUTS, Move, Position, Setup, Verb, apply, start
from games.engine.moves import SPECIALS
from games.engine.pauses import keeps_drawing
from games.engine.piles import added

DIFFICULTIES = ("novice", "normal", "novice", "normal", "elite")
GAMES_A_PUZZLE = 10  # at most
MOST_A_GAME = 2
WIDTH = 8  # of the planner's beam
MOST_ESCAPES = 0.22  # of the file: they need no simulations, and would crowd out the rest


def setup_of(number: int) -> Setup:
    """Every other game is on the classic island."""
    layout = "classic" if number % 2 else list(LAYOUTS)[number // 6 % len(LAYOUTS)]
    difficulty = DIFFICULTIES[number % len(DIFFICULTIES)]
    return Setup.parse(f"puzzles {number}", difficulty, players=2 + number % 3, layout=layout)


def quick_game(setup: Setup) -> Iterator[Position]:
    """The start of each turn. Without simulations, a game costs next to nothing."""
    state, turn = start(setup), 0
    while not (position := state.position).outcome:
        if position.turn > turn:
            turn = position.turn
            yield position
        plan = () if keeps_drawing(position) else Thinker(position).candidates(1, WIDTH)[0].moves
        for move in plan:
            state = apply(state, move)
        if state.position.turn == turn and not state.position.outcome:
            state = apply(state, Move(position.active, Verb.DRAW))


def without_specials(position: Position) -> Position:
    """As if they had been played. Wasting one in hand nearly always makes a grey line."""
    hands, specials = position.hands, set(SPECIALS.values())
    spent = [card for hand in hands.values() for card in hand if card in specials]
    return replace(
        position,
        hands={role: tuple(c for c in hand if c not in specials) for role, hand in hands.items()},
        treasure_discard=added(position.treasure_discard, *spent),
    )


def mine(setup: Setup) -> tuple[list[Found], int, float]:
    """A game's puzzles, how many turns were looked at, and the processor time that it took."""
    began, found, looked_at = time.process_time(), [], 0
    for position in reversed(list(quick_game(setup))):  # the late turns are the sharp ones
        looked_at += 1
        plain = without_specials(position)
        if puzzle := find(position) or (plain != position and find(plain)):
            found.append(puzzle)
            if len(found) == MOST_A_GAME:
                break
    return found, looked_at, time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=320, help="default: 320")
    parser.add_argument("--jobs", type=int, default=1, help="processes (default: 1)")
    parser.add_argument("--to", type=Path, default=collection.SHIPPED)
    options = parser.parse_args()
    bots.warm_up()
    setups = [setup_of(number) for number in range(GAMES_A_PUZZLE * options.count)]
    puzzles, themes, turns, seconds = list[Found](), Counter[Theme](), 0, 0.0
    for games, (found, looked_at, took) in enumerate(play_all(mine, setups, options.jobs), 1):
        turns, seconds = turns + looked_at, seconds + took
        for puzzle in found:
            own = themes_of(puzzle.position, puzzle.solutions)
            if Theme.ESCAPE not in own or themes[Theme.ESCAPE] < MOST_ESCAPES * options.count:
                puzzles.append(puzzle)
                themes.update(own)
        progress = f"{len(puzzles)} puzzles from {turns} turns of {games} games, in {seconds:.0f} s"
        if len(puzzles) >= options.count:
            break
        if games % 50 == 0:
            print(progress, file=sys.stderr, flush=True)
    collection.write(puzzles, options.to)
    print(progress)
    print(", ".join(f"{theme} {count}" for theme, count in themes.most_common()))


if __name__ == "__main__":
    main()

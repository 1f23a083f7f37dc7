"""A move with the positions on either side of it: all that is needed to tell what happened."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from games.engine.checks import check
from games.engine.effects import perform
from games.engine.moves import Move, Verb
from games.engine.pauses import keeps_drawing
from games.engine.position import Position
from games.engine.setup import Setup
from games.engine.state import State, apply, history


@dataclass(frozen=True)
class Step:
    before: Position
    move: Move
    after: Position


def steps_of(setup: Setup, moves: Sequence[Move]) -> list[Step]:
    positions = [state.position for state in history(setup, moves)]
    return list(map(Step, positions, moves, positions[1:]))


def follow(position: Position, moves: Iterable[Move]) -> list[Step]:
    """The steps before the first draw, which need no deck. Raises IllegalMove."""
    steps = []
    for move in takewhile(lambda move: move.verb is not Verb.DRAW, moves):
        check(position, move)
        steps.append(Step(position, move, position := perform(position, move)))
    return steps


def choose_line(position: Position, choose: Callable[[Position], Move]) -> list[Step]:
    """The steps that `choose` takes before its first draw."""
    steps = []
    while not position.outcome and (move := choose(position)).verb is not Verb.DRAW:
        steps.append(Step(position, move, position := perform(position, move)))
    return steps


def advance(
    state: State,
    move: Move,
    *,
    then_draw: bool = False,
    may_draw: Callable[[Position], bool] = lambda position: True,
) -> tuple[State, list[Step]]:
    """Play `move`. With `then_draw`, go on drawing until there is something to decide."""
    steps = []
    while True:
        before, state = state.position, apply(state, move)
        steps.append(Step(before, move, state.position))
        if not (then_draw and keeps_drawing(state.position) and may_draw(state.position)):
            return state, steps
        move = Move(state.position.active, Verb.DRAW)

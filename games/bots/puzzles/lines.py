"""A line is the moves before the next draw. Lines that leave the same behind count as one."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import reduce

from games.engine import IllegalMove, Move, Position
from games.engine.effects import perform
from games.engine.steps import Step, follow

Line = tuple[Move, ...]


def read_line(text: str) -> Line:
    return tuple(Move.parse(move) for move in text.split(",") if move.strip())


def write_line(line: Iterable[Move]) -> str:
    return ",".join(map(str, line))


def end_of(position: Position, line: Iterable[Move]) -> Position:
    """Of a line that is known to be legal."""
    return reduce(perform, line, position)


def result_of(end: Position) -> Hashable:
    """All that outlasts the draw. Every escape is one result, whatever it leaves dry."""
    if end.outcome:
        return end.outcome
    party = tuple((end.pawns[role], end.hands[role]) for role in end.roles)
    return end.flooded, end.captured, party


def solves(position: Position, solutions: Sequence[Line], line: Line) -> bool:
    result = result_of(end_of(position, line))
    return any(result_of(end_of(position, solution)) == result for solution in solutions)


def bare_escape(position: Position, line: Line) -> Line:
    """Without the moves that it can do without, such as drying a tile for one more point."""
    for index in reversed(range(len(line) - 1)):
        with suppress(IllegalMove):
            follow(position, shorter := line[:index] + line[index + 1 :])
            line = shorter
    return line


def turn_starts(steps: Iterable[Step]) -> Iterator[Position]:
    """Of a game, from its second turn on."""
    return (step.after for step in steps if step.after.turn != step.before.turn)

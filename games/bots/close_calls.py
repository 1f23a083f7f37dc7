"""The turns in which a player passed over the plan that looks best, for another good one.

Only looking ahead gives reason to, and what `captain` sees there depends on the cards that it
happens to sample. So nobody else keeps coming to its very plan. A turn is judged by the position
that it leaves, so the order of its moves makes no difference.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from games.engine import Move, Phase, Position, Setup, Verb, history
from games.engine.chance import shuffle
from games.engine.steps import choose_line

TODAY, CAUTIOUS = CAPTAINS = "", "0.2.0"  # each earlier one is named after its release
FEWEST_PLANS, MOST_PLANS = 4, 28


class Turn(NamedTuple):
    at: int  # how many moves came before its first action
    until: int  # and before its first draw
    before: Position
    after: Position


@dataclass(frozen=True)
class CloseCall:
    turn: int
    at: int
    until: int
    captain: str
    place: int  # of the played plan, by its looks. The first is 1.
    apparent_cost: float  # in points, to the network alone, without looking ahead
    is_captains: bool  # whether that captain ends the turn in the same position


def turns_of(setup: Setup, moves: Sequence[Move]) -> Iterator[Turn]:
    """A turn that never came to a draw is left out."""
    positions, at = [state.position for state in history(setup, moves)], None
    for number, move in enumerate(moves):
        if at is None and positions[number].phase is Phase.ACTIONS:
            at = number
        if at is not None and move.verb is Verb.DRAW:
            yield Turn(at, number, positions[at], positions[number])
            at = None


def questions(setup: Setup, moves: Sequence[Move]) -> list[tuple[Turn, str]]:
    """Each turn with each captain. A look may stop early, so the order is one that the player
    couldn't know: slips on purpose can't be put first."""
    turns = {str(turn.at): turn for turn in turns_of(setup, moves)}
    return list(product(map(turns.__getitem__, shuffle(setup.seed, "fair-play", turns)), CAPTAINS))


def close_call(turn: Turn, captain: str) -> CloseCall | None:
    """None if the played plan looks best, or looks bad. The first call compiles the search."""
    from games.bots import captain as todays_captain
    from games.bots import cautious_captain
    from games.bots.search.thinker import Thinker

    thinker = Thinker(turn.before)
    own, plans = thinker.adopt((), turn.after), thinker.candidates(MOST_PLANS)
    apparent_cost = max(plans[0].value - own.value, 0.0)
    choose: Callable[[Position], Move] = todays_captain.choose
    if own.same_as(plans[0]):
        return None
    if captain == CAUTIOUS:
        plans = cautious_captain.CautiousThinker(turn.before).candidates(MOST_PLANS)
        choose = cautious_captain.choose
    place = next((place for place, plan in enumerate(plans, start=1) if own.same_as(plan)), 0)
    if place <= 1 or len(plans) < FEWEST_PLANS:
        return None
    advised = choose_line(turn.before, choose)
    is_captains = own.same_as(thinker.adopt((), advised[-1].after if advised else turn.before))
    return CloseCall(
        turn.before.turn, turn.at, turn.until, captain, place, apparent_cost, is_captains
    )

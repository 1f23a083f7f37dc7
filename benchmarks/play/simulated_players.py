"""Fair players and followers of `captain`. As a script, it plays a game for each line of its input.

It uses only names that release 0.2.0 has, so it runs with that release's `captain` too.
"""

import json
import random
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations
from math import sqrt
from statistics import fmean

from games import bots
from games.bots.mate import LONGEST_TURN
from games.bots.plain.search import best_move
from games.bots.plain.weights import TUNED
from games.engine import Card, Move, Phase, Position, Setup, State, Verb, apply, legal_moves, start
from games.engine.effects import perform

Player = Callable[[State], Move]

SLIPS = 0.1  # the share of moves made without planning; half as many are a step at random
TASTE = 0.5  # the log-normal spread of their weights around mate's
TURNS_SEEN = 2
URGENCY = 0.5
PLANS_SEEN, PLANS_IMAGINED = 24, 8
MISJUDGEMENT = 0.02  # about 15 points on a plan, in a game that is won nine times in ten
FOLLOWED = 0.9
LONGEST_REORDERED = 5  # moves

mate = partial(bots.choose, "mate")


def person(
    rng: random.Random, peeks: float = 0.0, consults: float = 0.0, quietly: bool = False
) -> Player:
    """Mate's search with tastes and slips of its own. It may peek in a share of its turns, or
    take a share of its moves from mate itself."""
    weights = TUNED._make(weight * rng.lognormvariate(0, TASTE) for weight in TUNED)
    # An open peeker dries what is about to be drawn. A quiet one only plans better.
    eager = weights._replace(wet=weights.wet / 3, wet_now=weights.wet_now + URGENCY)
    knowing = weights if quietly else eager
    peeking = [rng.random() < peeks for _ in range(100)]

    def choose(state: State) -> Move:
        position = state.position
        if rng.random() < consults:
            return mate(position)
        if position.phase is Phase.ACTIONS and rng.random() < SLIPS / 2:
            steps = [move for move in legal_moves(position) if move.verb is Verb.MOVE]
            if steps:
                return rng.choice(steps)
        if peeking[position.turn] and position.phase is not Phase.TREASURE:
            return best_move(with_flood_cards_seen(state), LONGEST_TURN, knowing)
        return best_move(position, 1 if rng.random() < SLIPS else LONGEST_TURN, weights)

    return choose


def with_flood_cards_seen(state: State) -> Position:
    """The position with the coming flood cards as layers of one, which a bot takes as certain."""
    position, coming = state.position, []
    while not state.position.outcome and state.position.turn <= position.turn + TURNS_SEEN:
        legal = legal_moves(state.position)
        move = next(move for move in legal if move.verb in (Verb.DRAW, Verb.DISCARD, Verb.SWIM))
        if move.verb is Verb.DRAW and state.position.phase is Phase.FLOOD:
            coming.append(state.flood_order[0])
        state = apply(state, move)
    order = dict.fromkeys([*coming, *state.flood_order, *state.position.flood_discard])
    calm = [Card.SANDBAGS if c is Card.WATERS_RISE else c for c in position.treasure_deck]
    layers = tuple((tile,) for tile in order)
    return replace(position, flood_deck=layers, flood_discard=(), treasure_deck=tuple(calm))


def expert(rng: random.Random, misjudgement: float = MISJUDGEMENT, imagined: int = 0) -> Player:
    """Sees the plans that `captain` sees, with its network's eye. It may look a turn ahead of the
    likeliest, with so many samples of cards that `captain` doesn't meet."""
    from games.bots.search.thinker import Thinker  # importing it compiles the search

    intended: list[Move] = []

    def choose(state: State) -> Move:
        position = state.position
        if len(legal := legal_moves(position)) == 1 and not intended:
            return legal[0]
        if not intended:
            thinker = Thinker(position)
            plans = thinker.candidates(PLANS_IMAGINED if imagined else PLANS_SEEN)
            if imagined and len(plans) > 1:
                first = rng.randrange(10_000, 1_000_000)
                for plan in plans:
                    thinker.simulate(plan, imagined, 1, first)
                    plan.value = fmean(plan.values)
            chance = plans[0].first_chance
            at_stake = plans[0].value * (0.05 + sqrt(chance * (1 - chance)))
            doubt = misjudgement * at_stake if position.phase is Phase.ACTIONS else 0
            plan = max(plans, key=lambda plan: rng.gauss(plan.value, doubt))
            intended.extend(plan.moves or [Move(position.active, Verb.DRAW)])
        return intended.pop(0)

    return choose


def follower(rng: random.Random, otherwise: Callable[[State, Move], Move]) -> Player:
    """Plays nine in ten of `captain`'s moves. Draws and the escape aren't counted."""

    def choose(state: State) -> Move:
        advice = bots.choose("captain", state.position)
        if advice.verb in (Verb.DRAW, Verb.ESCAPE) or rng.random() < FOLLOWED:
            return advice
        return otherwise(state, advice)

    return choose


def plain_follower(rng: random.Random) -> Player:
    own = person(rng)
    return follower(rng, lambda state, advice: own(state))


def sly_follower(rng: random.Random) -> Player:
    """Slips on purpose, with any other move that spends no special card, and reorders the rest."""
    spared = (Verb.DRAW, Verb.LIFT, Verb.SANDBAG, Verb.ESCAPE)
    intended: list[Move] = []

    def slip(state: State, advice: Move) -> Move:
        others = [m for m in legal_moves(state.position) if m != advice and m.verb not in spared]
        return rng.choice(others or [advice])

    follow = follower(rng, slip)

    def choose(state: State) -> Move:
        if not intended:
            ahead, moves = state, []
            while not ahead.position.outcome and (move := follow(ahead)).verb is not Verb.DRAW:
                ahead = apply(ahead, move)
                moves.append(move)
            intended.extend([*reordered(state.position, moves, rng), move])
        return intended.pop(0)

    return choose


def reordered(position: Position, moves: Sequence[Move], rng: random.Random) -> Sequence[Move]:
    """Another order of the moves that leads to the same position, if there is one."""

    def end_of(order: Sequence[Move]) -> Position | None:
        now = position
        for move in order:
            if move not in legal_moves(now):
                return None
            now = perform(now, move)
        return replace(now, free_shore=False)

    if not 2 <= len(moves) <= LONGEST_REORDERED:
        return moves
    end, orders = end_of(moves), [order for order in permutations(moves) if order != tuple(moves)]
    rng.shuffle(orders)
    return next((order for order in orders if end_of(order) == end), moves)


PLAYERS: dict[str, Callable[[random.Random], Player]] = {
    "person": person,
    "mate": lambda rng: lambda state: mate(state.position),
    "expert": expert,
    "flawless": partial(expert, misjudgement=0),
    "farsighted": partial(expert, misjudgement=0, imagined=16),
    "plain": plain_follower,
    "sly": sly_follower,
}


def play(setup: Setup, player: Player, copied: Sequence[Move] = ()) -> tuple[list[Move], Position]:
    state, moves = start(setup), []
    while not state.position.outcome:
        moves.append(copied[len(moves)] if len(moves) < len(copied) else player(state))
        state = apply(state, moves[-1])
    return moves, state.position


def main() -> None:
    for wanted in map(json.loads, sys.stdin):
        setup = {key: value for key, value in wanted.items() if key != "player"}
        player = PLAYERS[wanted["player"]](random.Random(wanted["seed"]))
        moves, end = play(Setup.parse(**setup), player)
        result = {"outcome": end.outcome, "score": end.score, "moves": list(map(str, moves))}
        print(json.dumps(wanted | result), flush=True)


if __name__ == "__main__":
    main()

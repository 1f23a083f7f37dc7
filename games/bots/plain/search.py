"""Looks at every way to spend the turn, and takes the first step of the best."""

from games.bots.plain.evaluation import Evaluation
from games.bots.plain.sketch import Scene, Sketch
from games.bots.plain.weights import TUNED, Weights
from games.engine import Move, Phase, Position, Verb, legal_moves
from games.engine.effects import perform

BEAM = 30  # plans carried from each step to the next
STEP_COST = 1e-6  # of two equal plans, the shorter wins


def best_move(position: Position, depth: int, weights: Weights = TUNED) -> Move:
    """The first move of the best plan of at most `depth` moves."""
    legal = legal_moves(position)
    escapes = [move for move in legal if move.verb is Verb.ESCAPE]
    if escapes or len(legal) == 1:
        return (escapes or legal)[0]
    scene = Scene(position)
    evaluate = Evaluation(scene, weights)
    if position.phase is Phase.ACTIONS:
        return _plan(scene, evaluate, depth)

    def value(move: Move) -> float:
        if move.verb is Verb.DRAW:
            return evaluate(scene.sketch(position)) + STEP_COST
        return evaluate(scene.sketch(perform(position, move)))

    # Special cards wait until the flood, when more is known, unless one has to go.
    if position.phase is Phase.TREASURE:
        return Move(position.active, Verb.DRAW)
    if position.phase is Phase.FLOOD:
        flights = {move for move, _ in scene.lifts(scene.sketch(position))}
        legal = [move for move in legal if move.verb is not Verb.LIFT or move in flights]
        legal.sort(key=lambda move: -len(position.hands[move.role]))
    return max(legal, key=value)


def _plan(scene: Scene, evaluate: Evaluation, depth: int) -> Move:
    start = scene.sketch(scene.position)
    best_value, best = evaluate(start), Move(scene.position.active, Verb.DRAW)
    seen = {start}
    frontier: list[tuple[float, Move | None, Sketch]] = [(best_value, None, start)]
    for step in range(1, depth + 1):
        reached: list[tuple[float, Move | None, Sketch]] = []
        for _, first, now in frontier:
            for move, after in (*scene.actions(now), *scene.lifts(now)):
                if after in seen:
                    continue
                seen.add(after)
                value = evaluate(after) - STEP_COST * step
                reached.append((value, first or move, after))
                if value > best_value:
                    best_value, best = value, first or move
        frontier = sorted(reached, key=lambda plan: -plan[0])[:BEAM]
    return best

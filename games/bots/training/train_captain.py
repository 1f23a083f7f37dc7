"""Train `captain`'s value network by self-play and TD(λ)."""

import argparse
import time
from collections import defaultdict, deque
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from games.bots.kernel.records import GAME, ISLAND, Island, blank
from games.bots.plain.chart import steps
from games.bots.search import weights
from games.bots.search.records import FEATURES, TREE, VIEW, Network, Tree, aligned
from games.bots.training import rivals, selfplay
from games.bots.training.learner import RIVALS, Learner, forward, random_network, revive
from games.engine import LAYOUTS, Difficulty
from games.engine.pieces import PARTY_SIZES, START_WATER
from games.engine.rota import CLASSIC, NARROW, ROOMY, WEEK

GAMES_A_ROUND, RIVAL_GAMES_A_ROUND = 300, 250
BATCH = 1024
ROTA_SHARE = 0.5  # of the games. The shares below are of the others, which are harder.
CLASSIC_SHARE = 0.5
PARTY_SHARES = (0.36, 0.32, 0.32)
DIFFICULTY_SHARES = (0.1, 0.15, 0.3, 0.45)
CONSOLED_ROUNDS = 20


Examples = tuple[np.ndarray, np.ndarray]  # features and notes


def _pick_game(rng: np.random.Generator, from_rota: bool) -> tuple[Difficulty, int, str]:
    """A difficulty, the size of a party, and a layout."""
    if from_rota:
        difficulty, size, layouts = WEEK[rng.integers(len(WEEK))]
        return Difficulty(difficulty), size, str(rng.choice(layouts))
    layouts = CLASSIC if rng.random() < CLASSIC_SHARE else ROOMY + NARROW
    return (
        list(Difficulty)[rng.choice(len(Difficulty), p=DIFFICULTY_SHARES)],
        rng.choice(PARTY_SIZES, p=PARTY_SHARES),
        str(rng.choice(layouts)),
    )


def _deal(tree: Tree, rng: np.random.Generator, from_rota: bool) -> Island:
    difficulty, size, layout = _pick_game(rng, from_rota)
    island, cells = blank(ISLAND), LAYOUTS[layout].cells
    island["adjacent"], island["around"] = steps(cells, False), steps(cells, True)
    island["players"] = size
    tree["game"] = blank(GAME)
    selfplay.deal(tree["game"], island, START_WATER[difficulty], int(rng.integers(1 << 62)))
    return island


def _blank_tables(games: int) -> Examples:
    room = games * selfplay.LONGEST_GAME
    return np.zeros((room, FEATURES), np.float32), np.zeros((room, selfplay.NOTES), np.float32)


def play_round(
    network: Network, rng: np.random.Generator, width: int, record: dict[int, list[float]]
) -> Examples:
    """`record` gets the scores of the rota's games, less their luck, by starting water level."""
    (features, notes), rows = _blank_tables(GAMES_A_ROUND), 0
    tree, view = aligned(TREE), aligned(VIEW)
    for _ in range(GAMES_A_ROUND):
        from_rota = rng.random() < ROTA_SHARE
        island = _deal(tree, rng, from_rota)
        water, luck, first = int(tree["game"]["water"]), int(rng.integers(1 << 62)), rows
        rows += selfplay.play(
            tree, view, network, island, luck, width, features[rows:], notes[rows:]
        )
        if from_rota:
            lost = notes[first:rows, selfplay.LOST_POINTS].sum()
            record[water].append(notes[rows - 1, selfplay.SCORE] + lost)
    return features[:rows], notes[:rows]


def play_rivals(network: Network, rng: np.random.Generator, width: int) -> Examples:
    (features, notes), rows = _blank_tables(RIVAL_GAMES_A_ROUND), 0
    tree, view, plans = aligned(TREE), aligned(VIEW), np.zeros(RIVALS, GAME)
    for _ in range(RIVAL_GAMES_A_ROUND):
        island, luck = _deal(tree, rng, rng.random() < ROTA_SHARE), int(rng.integers(1 << 62))
        rows += rivals.play(
            tree, view, network, island, luck, width, plans, features[rows:], notes[rows:]
        )
    return features[:rows], notes[:rows]


def study(
    learner: Learner,
    lessons: list[Examples],
    rng: np.random.Generator,
    rate: float,
    trace: float,
    consolation: float,
    comparisons: Sequence[Examples] = (),
) -> float:
    """Learn once from every example, with targets worked out afresh. Returns the mean error."""
    tables, targets = [*lessons, *comparisons], []
    for features, notes in tables:
        values = forward(learner.average, features)[-1]
        selfplay.to_targets(values, notes, trace, consolation)
        targets.append(values)
    batches = sum(map(len, targets)) // BATCH
    sizes = [1] * len(lessons) + [RIVALS] * len(comparisons)  # of the groups that stay together
    shares = [
        np.array_split(rng.permutation(np.arange(len(values)).reshape(-1, size)), batches)
        for values, size in zip(targets, sizes, strict=True)
    ]
    errors = []
    for groups in zip(*shares, strict=True):
        picks = [rows.ravel() for rows in groups]
        inputs = [features[rows] for (features, _), rows in zip(tables, picks, strict=True)]
        wanted = [values[rows] for values, rows in zip(targets, picks, strict=True)]
        compared = sum(map(len, picks[len(lessons) :]))
        errors.append(learner.learn(np.concatenate(inputs), np.concatenate(wanted), rate, compared))
    return float(np.mean(errors) ** 0.5)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("output", type=Path, help="where the weights are saved as they improve")
    add("--start", type=Path, help="weights to go on from (default: random ones)")
    add("--rounds", type=int, default=400, help=f"of {GAMES_A_ROUND} games each")
    add("--rate", type=float, nargs=2, default=(2e-3, 2e-4), help="learning rate, first and last")
    add("--trace", type=float, nargs=2, default=(0.85, 0.6), help="λ, first and last")
    add("--width", type=int, default=3, help="of the planner's beam")
    add("--reuse", type=int, default=8, help="how often an example is learnt from")
    add("--memory", type=int, default=80, help="rounds kept, 30 to 60 MB each")
    add("--rivals", action="store_true", help="also compare plans, for a network that plays well")
    add("--seed", type=int, default=1)
    options = parser.parse_args(argv)
    rng = np.random.default_rng(options.seed)
    flat = np.load(options.start).astype(np.float32) if options.start else random_network(rng)
    revive(
        flat, play_round(weights.as_network(flat), rng, options.width, defaultdict(list))[0], rng
    )
    learner = Learner(flat)
    memory: deque[Examples] = deque(maxlen=options.memory)
    compared: deque[Examples] = deque(maxlen=options.memory)
    record: dict[int, list[float]] = defaultdict(list)
    rates, traces = (
        np.linspace(first, last, options.rounds).tolist()
        for first, last in (options.rate, options.trace)
    )
    for number, (rate, trace) in enumerate(zip(rates, traces, strict=True), start=1):
        consolation = 0 if options.start else 0.6 * max(1 - number / CONSOLED_ROUNDS, 0)
        network = weights.as_network(learner.average)
        memory.appendleft(play_round(network, rng, options.width, record))
        if options.rivals:
            compared.appendleft(play_rivals(network, rng, options.width))
        # A new network's early games soon go out of date.
        recent = len(memory) if options.start else min(len(memory), number // 2 + 1)
        ages = rng.permutation(recent)[: min(options.reuse, number // 3 + 1)]
        lessons = [memory[age] for age in ages]
        comparisons = [compared[age] for age in ages if compared]
        error = study(learner, lessons, rng, rate, trace, consolation, comparisons)
        if number % 5 == 0 or number == options.rounds:
            weights.save(learner.average, options.output)
            scores = " ".join(f"{np.mean(record[water]):.0f}" for water in sorted(record))
            mean = np.mean(np.concatenate(list(record.values())))
            print(
                f"{number * GAMES_A_ROUND} games, {time.process_time():.0f} s: "
                f"error {error:.4f}, score on the rota, less luck: {mean:.0f} ({scores})",
                flush=True,
            )
            record.clear()


if __name__ == "__main__":
    main()

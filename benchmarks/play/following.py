"""How often the followers of `captain` are flagged, and how often fair players are."""

import json
import random
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks import captain
from benchmarks.captain import Game
from benchmarks.play import simulated_players
from games import bots
from games.bots.arena import play_all
from games.bots.close_calls import CAPTAINS, CloseCall, close_call, questions
from games.engine import Move, Setup
from leaderboards.fairplay import signs

PLAYER = Path(simulated_players.__file__)
WEEK = 7
DRAWN = 2000  # players, from each pool of games
LEAST_CAUGHT, MOST_WRONGED = 0.9, 0.01  # the targets

# The file of their games, the name in PLAYERS, and how many weeks of the rota are played.
FOLLOWERS = {
    "Follows `captain`": ("now", "plain", 2),
    "Follows `captain`, slyly": ("now", "sly", 3),
    "Follows that of 0.2.0": ("release", "plain", 2),
    "Follows that of 0.2.0, slyly": ("release", "sly", 3),
}
FAIR = {
    "Person": ("fair", "person", 6),
    "`mate`": ("bot", "mate", 3),
    "Expert": ("fair", "expert", 3),
    "Flawless expert": ("fair", "flawless", 3),
    "Expert who looks ahead": ("fair", "farsighted", 4),
}


def measure(game: Game) -> Game:
    bots.warm_up()
    setup = Setup.parse(**{key: game[key] for key in ("seed", "difficulty", "roles", "layout")})
    moves, began = list(map(Move.parse, game["moves"])), process_time()
    calls: list[CloseCall] = []
    for turn, whose in questions(setup, moves):
        if not signs.is_cleared(calls, whose) and (call := close_call(turn, whose)):
            calls.append(call)
    seconds = process_time() - began
    # To play exactly like mate is rightly flagged, so for mate only the other half counts.
    asks_mate = game["player"] != "mate"
    like_mate = asks_mate and signs.agreement(setup, moves, partial(bots.choose, "mate"))
    found = {"calls": list(map(asdict, calls)), "seconds": seconds, "like_mate": bool(like_mate)}
    return {"seed": game["seed"], **found}


def pool(kind: tuple[str, str, int], seed: str, folder: Path, jobs: int) -> list[Game]:
    """Games of one kind of player, measured. What `folder` has is not worked out again."""
    whose, player, weeks = kind
    setups = captain.setups(weeks * WEEK, f"{seed}-{whose}-{player}")
    wanted = [setup | {"player": player} for setup in setups]
    with TemporaryDirectory() as scratch:
        source = captain.ROOT
        if whose == "release":
            source = captain.unpack(captain.RELEASE, Path(scratch))
        games = captain.play(source, wanted, folder / f"{whose}.jsonl", jobs, PLAYER)
    with (folder / "measured.jsonl").open("a+") as log:
        log.seek(0)
        known = {found["seed"]: found for found in map(json.loads, log)}
        for found in play_all(measure, [g for g in games if g["seed"] not in known], jobs):
            print(json.dumps(found), file=log, flush=True)
            known[found["seed"]] = found
    games = [game | known[game["seed"]] for game in games]
    return [game | {"calls": [CloseCall(**call) for call in game["calls"]]} for game in games]


def is_flagged(games: Sequence[Game]) -> bool:
    """As a bot, by either half of the sign, after any of these games."""
    calls = [game["calls"] for game in games]
    is_near = any(signs.near_run(calls[last::-1]) for last in range(len(games)))
    return is_near or any(game["like_mate"] for game in games)


def row(name: str, games: Sequence[Game], rng: random.Random) -> float:
    """Returns the share that is flagged within three games."""
    three, ten = (
        fmean(is_flagged(rng.sample(games, count)) for _ in range(DRAWN)) for count in (3, 10)
    )
    apart = [is_flagged(games[first : first + 3]) for first in range(0, len(games) - 2, 3)]
    calls = [call for game in games for call in game["calls"]]
    same = [[call.is_captains for call in calls if call.captain == whose] for whose in CAPTAINS]
    shares = ", ".join(f"{sum(some)} of {len(some)}" for some in same)
    print(
        f"| {name} | {len(games)} | {fmean(map(captain.score, games)):.0f} "
        f"| {fmean(map(captain.won, games)):.0%} | {shares} "
        f"| {sum(apart)} of {len(apart)} | {three:.1%} | {ten:.1%} |",
        flush=True,
    )
    return three


def report(seed: str, keep: Path | None, jobs: int) -> bool:
    """Returns whether the targets are met."""
    print(
        "| Player | Games | Mean score | Escapes | Hard turns that are today's, and 0.2.0's "
        "| Flagged, with no game shared | Within 3 games | Within 10 |"
    )
    print("|---|---|---|---|---|---|---|---|")
    rng, flagged, seconds = random.Random(seed), {}, []
    with TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name, kind in (FOLLOWERS | FAIR).items():
            games = pool(kind, seed, folder, jobs)
            flagged[name] = row(name, games, rng)
            seconds += [game["seconds"] for game in games]
    print(f"\nProcessor time to measure a game: {fmean(seconds):.2f} s")
    caught = all(flagged[name] >= LEAST_CAUGHT for name in FOLLOWERS)
    return caught and all(flagged[name] <= MOST_WRONGED for name in FAIR)

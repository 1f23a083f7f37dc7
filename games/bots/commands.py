"""`fiweb bot` and `fiweb arena`."""

import argparse
import io
import json
import os
import sys
from collections.abc import Iterator
from functools import partial
from itertools import cycle

from games import bots
from games.bots.arena import Result, play, play_all, summary
from games.engine import Difficulty, EngineError, Phase, Setup, legal_moves, position_from_json
from games.engine.pieces import PARTY_SIZES
from games.engine.reading import MAX_FILE_BYTES, read_json, slug

INTERRUPTED = 130
OTHER_LEVEL = "Try --level mate."
PROGRESS_LINES = 10  # when standard error is a file


def bot(argv: list[str]) -> int:
    parser = _parser("bot", "Read one position a line as JSON, and answer each with a move.")
    level = parser.parse_args(argv).level
    for number, line in enumerate(_lines(sys.stdin.buffer), start=1):  # type: ignore[arg-type]
        if not line.strip("\ufeff \t\r\n"):
            continue
        try:
            print(_answer(level, line), flush=True)
        except (EngineError, _NoMove) as error:
            print(f"fiweb bot: line {number}: {error}", file=sys.stderr)
            return 1
        except bots.Unavailable as error:
            print(f"fiweb bot: {error} {OTHER_LEVEL}", file=sys.stderr)
            return 1
    return 0


class _NoMove(Exception):
    pass


def _lines(stream: io.BufferedReader) -> Iterator[str]:
    """Lines in any Unicode encoding, each as soon as it is there. An overlong one is cut short."""
    encoding = json.detect_encoding(stream.peek(4)[:4])
    text = io.TextIOWrapper(stream, encoding, errors="replace")
    return iter(lambda: text.readline(MAX_FILE_BYTES + 1), "")


def _answer(level: str, line: str) -> str:
    position = position_from_json(read_json(line.encode()))
    if position.phase is Phase.OVER:
        raise _NoMove("The game is over, so there is no move to choose.")
    if not legal_moves(position):
        raise _NoMove("This position has no legal move.")
    return str(bots.choose(level, position))


def arena(argv: list[str]) -> int:
    parser = _parser("arena", "Play seeded games with a bot, and report how it did.")
    add = parser.add_argument
    add("--difficulty", type=slug, choices=[d.value for d in Difficulty], default="normal")
    add(
        "--players",
        type=int,
        choices=PARTY_SIZES,
        nargs="+",
        default=PARTY_SIZES,
        help="adventurers in a party; several sizes take turns (default: 2 3 4)",
    )
    add(
        "--effort",
        type=slug,
        choices=[effort.value for effort in bots.Effort],
        default="full",
        help="captain's, as at a busy site's tables (default: full)",
    )
    add("--games", type=_positive, default=100, help="default: 100")
    add("--layout", default="classic", help="a name, or rows between slashes (default: classic)")
    add("--seed", default="arena", help='game N has the seed "SEED-N" (default: arena)')
    add("--jobs", type=_positive, default=_cores(), help="processes (default: one a core)")
    options = parser.parse_args(argv)
    try:
        setups = [
            Setup.parse(
                f"{options.seed}-{n}", options.difficulty, players=players, layout=options.layout
            )
            for n, players in zip(range(1, options.games + 1), cycle(options.players))
        ]
    except EngineError as error:
        print(f"fiweb arena: {error}", file=sys.stderr)
        return 2
    results: list[Result] = []
    status = 0
    try:
        bots.warm_up(options.level)  # compile once, not in every process
        player = partial(play, options.level, effort=bots.Effort(options.effort))
        for result in play_all(player, setups, min(options.jobs, len(setups))):
            results.append(result)
            _show_progress(results, options.games)
    except bots.Unavailable as error:
        print(f"fiweb arena: {error} {OTHER_LEVEL}", file=sys.stderr)
        status = 1
    except KeyboardInterrupt:
        print(f"\nStopped after {len(results)} of {options.games} games.", file=sys.stderr)
        status = INTERRUPTED
    if results:
        sizes = ", ".join(map(str, options.players))
        print(f"{options.level}: {options.difficulty}, {options.layout}, {sizes} adventurers")
        print(summary(results))
    return status


def _show_progress(results: list[Result], games: int) -> None:
    done = len(results)
    text = f"{done}/{games} games, {sum(result.won for result in results)} won"
    if sys.stderr.isatty():
        print(f"\r{text}", end="\n" if done == games else "", file=sys.stderr, flush=True)
    elif done == games or done % max(games // PROGRESS_LINES, 1) == 0:
        print(text, file=sys.stderr, flush=True)


def _parser(name: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"fiweb {name}", description=description)
    parser.add_argument(
        "--level",
        type=slug,
        choices=bots.LEVELS,
        default=bots.LEVELS[-1],
        help=f"weakest first (default: {bots.LEVELS[-1]})",
    )
    return parser


def _positive(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number from 1 up')
    return int(text)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

"""The CPU time to pair each round of a Swiss: python -m benchmarks.pairing [ENTRANTS]"""

import random
import sys
import time
from dataclasses import replace

from leaderboards.events.pairing import Contender, pair_swiss

ROUNDS = 9
TARGET_SECONDS = 5


def main(size: int) -> int:
    chance = random.Random(1)
    field = {number: Contender(number) for number in range(size)}
    slowest = 0.0
    for number in range(1, ROUNDS + 1):
        started = time.process_time()
        pairs = pair_swiss(list(field.values()))
        seconds = time.process_time() - started
        slowest = max(slowest, seconds)
        print(f"round {number}: {seconds:.2f} s")
        for first, second in pairs or []:
            earned = 2 if second is None else chance.choices([2, 1, 0], [5, 1, 4])[0]
            for who, other, halves in ((first, second, earned), (second, first, 2 - earned)):
                if who is not None:
                    was = field[who]
                    field[who] = replace(
                        was,
                        half_points=was.half_points + halves,
                        met=was.met if other is None else was.met | {other},
                        byes=was.byes + (other is None),
                    )
    print(f"{size} entrants, slowest round: {slowest:.2f} s (target: under {TARGET_SECONDS} s)")
    return int(slowest >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 500))

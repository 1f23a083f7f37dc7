"""All the luck of a game comes from its seed."""

import hashlib
import hmac
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from games.engine.errors import BadSetup

MAX_SEED_LENGTH = 200

Item = TypeVar("Item", bound=str)


def normalise_seed(seed: object) -> str:
    if not isinstance(seed, str):
        raise BadSetup("seed-not-text")
    seed = seed.strip().lower()
    # Normalising can take quadratic time, and makes no text more than four times shorter.
    if len(seed) <= 4 * MAX_SEED_LENGTH:
        seed = unicodedata.normalize("NFC", seed)
    if not seed:
        raise BadSetup("seed-empty")
    if len(seed) > MAX_SEED_LENGTH:
        raise BadSetup("seed-too-long", count=len(seed), limit=MAX_SEED_LENGTH)
    # PostgreSQL can't store NUL, and UTF-8 can't encode half of a surrogate pair.
    if re.search("[\0\ud800-\udfff]", seed):
        raise BadSetup("seed-unstorable")
    return seed


def shuffle(seed: str, label: str, items: Iterable[Item]) -> tuple[Item, ...]:
    """Order items, top first. Each has a key of its own, so similar piles get similar orders."""
    secret = seed.encode()
    seen: Counter[str] = Counter()
    keyed = []
    for item in items:
        seen[item] += 1
        message = f"{label}/{item}/{seen[item]}".encode()
        keyed.append((hmac.digest(secret, message, "sha256"), item))
    return tuple(item for _, item in sorted(keyed))


def commitment(seed: str) -> str:
    """Proves later which seed was used. The prefix matters: a long seed's bare hash is its key."""
    return hashlib.sha256(f"fiweb-commit/{normalise_seed(seed)}".encode()).hexdigest()

"""The trained network, as it is shipped."""

from functools import cache
from pathlib import Path

import numpy as np

from games.bots.search.records import NETWORK, Network, aligned

SHIPPED = Path(__file__).with_name("weights.npy")
CAUTIOUS = SHIPPED.with_name("weights-0.2.0.npy")


def as_network(flat: np.ndarray) -> Network:
    network = aligned(NETWORK)
    source = flat.astype(np.float32).view(NETWORK)[0]
    for name in NETWORK.names or ():
        network[name] = source[name]
    return network


def save(flat: np.ndarray, path: Path) -> None:
    with path.open("wb") as file:
        np.save(file, flat.astype("<f2"))


@cache
def shipped() -> Network:
    return as_network(np.load(SHIPPED))


@cache
def cautious() -> Network:
    """That of release 0.2.0, padded with silent units. Its second output is for haste."""
    return as_network(np.load(CAUTIOUS))

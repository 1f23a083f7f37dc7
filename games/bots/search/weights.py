"""The trained network, as it is shipped."""

from functools import cache
from pathlib import Path

import numpy as np

from games.bots.search.records import NETWORK, Network, aligned

SHIPPED = Path(__file__).with_name("weights.npy")
CAUTIOUS = SHIPPED.with_name("weights-0.2.0.npy")

# The network learns from the planner alone, which loses far more often than `captain` does. Taken
# at its word, it would have `captain` give up turns against risks that the search gets round.
BOLDER_BY, SHARPER_BY = 0.7, 1.2  # added to the log odds of an escape, and their factor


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
    network = as_network(np.load(SHIPPED))
    network["last"][:, 0] *= np.float32(SHARPER_BY)
    network["last_bias"][0] = float(network["last_bias"][0]) * SHARPER_BY + BOLDER_BY
    return network


@cache
def cautious() -> Network:
    """That of release 0.2.0, padded with silent units. Its second output is for haste."""
    return as_network(np.load(CAUTIOUS))

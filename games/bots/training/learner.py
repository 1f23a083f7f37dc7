"""The network's gradient descent, in NumPy."""

import numpy as np

from games.bots.search.records import NETWORK

LAYERS = ("first", "second", "last")
MOMENTUM, SMOOTHING = 0.9, 0.99
WEIGHT_DECAY = 0.05
AVERAGING = 0.003
LEAST_WEIGHT = 0.02  # of an error in the score of an unlikely ending
IDLE = 0.002  # a unit that fires for a smaller share of the examples is as good as dead
RIVALS = 4  # plans that are compared at once
GAP_WEIGHT = 6  # of an error in the gaps between them
STEPS_A_SURVEY, STEPS_AN_ALIGNMENT = 20, 400


def _by_name(flat: np.ndarray) -> np.void:
    record: np.void = flat.view(NETWORK)[0]
    return record


def random_network(rng: np.random.Generator) -> np.ndarray:
    flat = np.zeros(NETWORK.itemsize // 4, np.float32)
    for layer in LAYERS:
        weights = _by_name(flat)[layer]
        weights[:] = rng.normal(0, 0.7 / np.sqrt(len(weights)), weights.shape)
    return flat


def forward(flat: np.ndarray, features: np.ndarray) -> list[np.ndarray]:
    """Each layer's inputs, and then the outputs."""
    network, layers = _by_name(flat), [features]
    for layer in LAYERS:
        sums = layers[-1] @ network[layer] + network[f"{layer}_bias"]
        layers.append(sums if layer == "last" else np.maximum(sums, 0))
    layers[-1][:, 0] = 1 / (1 + np.exp(-layers[-1][:, 0].clip(-30, 30)))
    return layers


def revive(flat: np.ndarray, features: np.ndarray, rng: np.random.Generator) -> None:
    """Give the first layer's dead units a new start, unheard by the next layer until they learn."""
    network = _by_name(flat)
    dead = (forward(flat, features)[1] > 0).mean(axis=0) < IDLE
    fresh = rng.normal(0, 0.08, (features.shape[1], dead.sum()))
    network["first"][:, dead], network["second"][dead] = fresh, 0
    network["first_bias"][dead] = -np.median(features @ fresh, axis=0)


class _Optimiser:
    """AdamW for one layer, along the principal axes of its inputs.

    The features are strongly correlated, and plans differ along directions of little variance,
    which plain Adam is slow to learn.
    """

    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights  # the last row is the bias
        self._drift, self._spread = np.zeros_like(weights), np.zeros_like(weights)
        self._axes = np.eye(len(weights), dtype=np.float32)
        self._covariance = np.zeros_like(self._axes)
        self._steps = 0

    def step(self, inputs: np.ndarray, blame: np.ndarray, rate: float) -> None:
        if self._steps % STEPS_A_SURVEY == 0:
            self._survey(inputs)
        self._steps += 1
        gradient = self._axes.T @ np.vstack([inputs.T @ blame, blame.sum(axis=0)])
        # The constants keep unused weights out of the subnormal numbers, which are slow.
        self._drift += (1 - MOMENTUM) * (gradient - self._drift + 1e-20)
        self._spread += (1 - SMOOTHING) * (gradient**2 - self._spread + 1e-13)
        rate *= min(self._steps / 200, 1) * (1 - SMOOTHING**self._steps) ** 0.5
        self.weights *= 1 - rate * WEIGHT_DECAY
        self.weights -= self._axes @ (rate * self._drift / np.sqrt(self._spread))

    def _survey(self, inputs: np.ndarray) -> None:
        padded = np.hstack([inputs, np.ones_like(inputs[:, :1])])
        self._covariance += 0.05 * (padded.T @ padded - self._covariance + 1e-12)
        if self._steps % STEPS_AN_ALIGNMENT == 0:
            axes = np.linalg.eigh(self._covariance)[1]
            turn = axes.T @ self._axes
            self._axes, self._drift, self._spread = axes, turn @ self._drift, turn**2 @ self._spread


class Learner:
    """Minimises the chance's cross-entropy and the squared errors of the two scores.

    `average` trails the weights, and is less noisy than they are.
    """

    def __init__(self, flat: np.ndarray) -> None:
        self.flat, self.average = flat.copy(), flat.copy()
        self._optimisers, start = [], 0
        for layer in LAYERS:
            inputs, outputs = NETWORK[layer].shape
            end = start + (inputs + 1) * outputs
            self._optimisers.append(_Optimiser(self.flat[start:end].reshape(-1, outputs)))
            start = end

    def learn(
        self, features: np.ndarray, targets: np.ndarray, rate: float, compared: int = 0
    ) -> float:
        """Take one step, and return the mean squared error of the outputs before it.

        The last `compared` examples come in groups of rivals, of which only the gaps count.
        """
        *inputs, outputs = forward(self.flat, features)
        error = outputs - targets
        # Each score counts as far as the game is likely to end its way.
        error[:, 1] *= np.maximum(outputs[:, 0], LEAST_WEIGHT)
        error[:, 2] *= np.maximum(1 - outputs[:, 0], LEAST_WEIGHT)
        groups = error[len(error) - compared :].reshape(-1, RIVALS, error.shape[1])
        groups -= groups.mean(axis=1, keepdims=True)
        groups *= GAP_WEIGHT
        blame = error / len(features)
        for optimiser, below in zip(self._optimisers[::-1], inputs[::-1], strict=True):
            optimiser.step(below, blame, rate)
            if below is not features:
                blame = (blame @ optimiser.weights[:-1].T) * (below > 0)
        self.average += AVERAGING * (self.flat - self.average)
        return float(np.mean(error**2))

import numpy as np
import pytest

from games.bots.kernel.bits import size
from games.bots.kernel.codec import encode_game, encode_island, pile
from games.bots.kernel.records import GAME, blank
from games.bots.search import weights
from games.bots.search.network import describe, evaluate, look_at
from games.bots.search.points import escape_score, if_escaped, if_lost, loss_score
from games.bots.search.records import FEATURES, VIEW, aligned
from games.bots.training import selfplay, train_captain
from games.bots.training.calibrate import fit
from games.bots.training.learner import RIVALS, Learner, forward, random_network
from games.engine.pieces import TREASURE_DECK, Outcome
from tests.games.bots.games import opening, positions

pytestmark = pytest.mark.slow


def test_the_compiled_network_agrees_with_the_one_that_is_trained():
    flat, view = np.load(weights.SHIPPED).astype("f4"), aligned(VIEW)
    network = weights.as_network(flat)
    game = positions("deckhand", "network", players=4)[:-1]
    look_at(view, network, encode_island(game[0]))
    for position in game:
        view["forecast"]["turns"] = -1
        assert describe(view, encode_game(position)) <= FEATURES
        evaluate(view, network, encode_game(position))
        chance, escaped, lost = map(float, forward(flat, view["features"][None])[-1][0])
        points = chance * if_escaped(escaped, 0.0) + (1 - chance) * if_lost(lost, 0.0)
        assert view["chance"] == pytest.approx(chance, abs=1e-4)
        assert view["points"] == pytest.approx(points, abs=0.5)


def test_the_search_scores_a_game_as_the_engine_does():
    ends = [positions("mate", f"scored-{n}", "elite")[-1] for n in range(8)]
    assert {end.outcome is Outcome.ESCAPED for end in ends} == {True, False}
    for end in ends:
        game = encode_game(end)
        game["turns"] = end.turn - 1
        assert (escape_score if end.outcome is Outcome.ESCAPED else loss_score)(game) == end.score


def test_a_training_game_is_dealt_as_the_engine_deals():
    island, game, real = encode_island(opening()), blank(GAME), encode_game(opening())
    selfplay.deal(game, island, 2, 7)
    assert game["deck"] + game["hands"].sum() == pile(TREASURE_DECK)
    assert [size(hand) for hand in game["hands"]] == [2, 2, 0, 0]
    assert int(game["flooded"]).bit_count() == 6
    assert int(island["sites"].sum() | 1 << int(island["landing"])).bit_count() == 9
    for name in ("water", "actions", "cards_due", "floods_due", "layer_count", "discarder"):
        assert game[name] == real[name]


def test_the_learner_fits_a_simple_rule():
    rng = np.random.default_rng(0)
    features = np.zeros((64, FEATURES), "f4")
    features[:, :8] = rng.random((64, 8))
    learner = Learner(random_network(rng))
    errors = [learner.learn(features, features[:, :3], 0.01) for _ in range(150)]
    assert errors[-1] < errors[0] / 10


def test_of_rivals_only_the_gaps_are_learnt():
    rng = np.random.default_rng(0)
    flat, features = random_network(rng), rng.random((2 * RIVALS, FEATURES), "f4")
    shifted = forward(flat, features)[-1] + np.float32([0.1, 0, 0])
    assert Learner(flat).learn(features, shifted, 0.01, compared=len(features)) < 1e-9
    assert Learner(flat).learn(features, shifted, 0.01, compared=RIVALS) > 1e-3


def test_rival_plans_differ_and_the_best_comes_last(monkeypatch):
    monkeypatch.setattr(train_captain, "RIVAL_GAMES_A_ROUND", 20)
    features, notes = train_captain.play_rivals(weights.shipped(), np.random.default_rng(0), 4)
    groups = features.reshape(-1, RIVALS, FEATURES)
    assert all(len(np.unique(group, axis=0)) == RIVALS for group in groups)
    points = notes[:, selfplay.LOST_POINTS].reshape(-1, RIVALS).mean(axis=0)
    assert 1000 < points[:-1].max() < points[-1]


def test_training_writes_weights_that_can_be_shipped(tmp_path, monkeypatch):
    monkeypatch.setattr(train_captain, "GAMES_A_ROUND", 40)
    monkeypatch.setattr(train_captain, "RIVAL_GAMES_A_ROUND", 5)
    path = tmp_path / "weights.npy"
    train_captain.main([str(path), "--start", str(weights.SHIPPED), "--rounds", "2", "--rivals"])
    before, after = np.load(weights.SHIPPED), np.load(path)
    assert after.shape == before.shape
    assert np.isfinite(after).all()
    assert (after != before).any()


def test_calibration_finds_a_known_bias():
    rng = np.random.default_rng(0)
    chances = rng.uniform(0.05, 0.95, 20_000)
    wins = rng.random(len(chances)) < 2 * chances / (1 + chances)  # twice the odds
    assert fit(chances, wins)[0] == pytest.approx([np.log(2), 1], abs=0.06)

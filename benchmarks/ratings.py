"""Compares rating methods on simulated players of known skill: python -m benchmarks.ratings"""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from statistics import NormalDist, correlation, fmean, pstdev

import elo_mmr_py
import glicko2
from openskill.models import BradleyTerryFull, PlackettLuce

from games import rating_method

Day = dict[int, int]  # player → score
Ratings = dict[int, float]
Method = Callable[[list[Day]], Ratings]

SKILL_DRIFT = 0.03  # a day, where skill has a standard deviation of 1
FEWEST_DAYS = 5  # players with fewer are left out of the measure


def season(seed: int, players: int, days: int, luck: float) -> tuple[list[Day], Ratings]:
    """The scores of each day, and the true skills at the end. Players join throughout."""
    rng = random.Random(seed)
    skills = {player: rng.gauss(0, 1) for player in range(players)}
    keenness = {player: rng.uniform(0.2, 0.9) for player in skills}
    joins = {player: rng.randrange(-days, days) for player in skills}
    results = []
    for day in range(days):
        hardness = rng.gauss(0, 1)
        skills = {player: skill + rng.gauss(0, SKILL_DRIFT) for player, skill in skills.items()}
        field = [p for p in skills if joins[p] <= day and rng.random() < keenness[p]]
        results.append({p: _score(skills[p] + rng.gauss(0, luck) - hardness) for p in field})
    return results, skills


def _score(form: float) -> int:
    """Five steps for a loss and twelve for an escape, so nearly everyone ties with someone."""
    share = NormalDist(0, 2).cdf(form)
    return int(share * 10) if share < 0.5 else 5 + int((share - 0.5) * 24)


def fiweb(days: list[Day]) -> Ratings:
    known: dict[int, tuple[rating_method.Skill, int]] = {}
    for today, scores in enumerate(days):
        last = {player: known.get(player, (rating_method.NEWCOMER, today)) for player in scores}
        before = {p: rating_method.drifted(skill, today - day) for p, (skill, day) in last.items()}
        known |= {
            player: (skill, today) for player, skill in rating_method.rate(scores, before).items()
        }
    return {player: skill.mean for player, (skill, _) in known.items()}


def elo_mmr(days: list[Day], **settings: object) -> Ratings:
    contests = []
    for number, scores in enumerate(days):
        order = sorted(scores, key=lambda player: -scores[player])
        places = defaultdict(list)
        for place, player in enumerate(order):
            places[scores[player]].append(place)
        standings = [(str(p), places[scores[p]][0], places[scores[p]][-1]) for p in order]
        contests.append(elo_mmr_py.Contest(standings, time_seconds=86_400 * number))
    rated = elo_mmr_py.rate_latest(contests, system=elo_mmr_py.EloMmrConfig(**settings))
    return {int(name): player.mu for name, player in rated.items()}


def glicko(days: list[Day], opponents: int) -> Ratings:
    """Glicko-2 knows only duels, so each player meets a panel spread evenly through the field."""
    players: dict[int, glicko2.Player] = defaultdict(glicko2.Player)
    for scores in days:
        order = sorted(scores, key=lambda player: (scores[player], player))
        panel = [order[(2 * at + 1) * len(order) // (2 * opponents)] for at in range(opponents)]
        ratings, deviations = [players[p].rating for p in panel], [players[p].rd for p in panel]
        for player, score in scores.items():
            results = [(score > scores[p]) + (score == scores[p]) / 2 for p in panel]
            players[player].update_player(ratings, deviations, results)
    return {name: player.rating for name, player in players.items()}


def openskill(days: list[Day], kind: type, **settings: float) -> Ratings:
    model = kind(**settings)
    players = defaultdict(model.rating)
    for scores in days:
        teams = model.rate([[players[p]] for p in scores], ranks=[-s for s in scores.values()])
        players.update({player: team[0] for player, team in zip(scores, teams, strict=True)})
    return {name: player.mu for name, player in players.items()}


METHODS: dict[str, Method] = {
    "Elo-MMR, as fiweb has it": fiweb,
    "Elo-MMR library, defaults": elo_mmr,
    "Elo-MMR library, weight 0.04, split ties": partial(
        elo_mmr, weight_limit=0.04, split_ties=True
    ),
    "Glicko-2, 3 opponents": partial(glicko, opponents=3),
    "Glicko-2, 10 opponents": partial(glicko, opponents=10),
    "Glicko-2, 30 opponents": partial(glicko, opponents=30),
    "OpenSkill Plackett-Luce, defaults": partial(openskill, kind=PlackettLuce),
    "OpenSkill Plackett-Luce, beta 12": partial(openskill, kind=PlackettLuce, beta=12),
    "OpenSkill Bradley-Terry, defaults": partial(openskill, kind=BradleyTerryFull),
    "OpenSkill Bradley-Terry, beta 100": partial(openskill, kind=BradleyTerryFull, beta=100),
}


def rank_correlation(ratings: Ratings, skills: Ratings, players: list[int]) -> float:
    def ranks(values: Ratings) -> list[int]:
        places = {p: place for place, p in enumerate(sorted(players, key=values.__getitem__))}
        return [places[player] for player in players]

    return correlation(ranks(ratings), ranks(skills))


def order_effect(rate: Method, days: list[Day]) -> float:
    """The most that listing each field backwards moves a rating, as a share of their spread."""
    forwards, backwards = rate(days), rate([dict(reversed(day.items())) for day in days])
    return max(abs(forwards[p] - backwards[p]) for p in forwards) / pstdev(forwards.values())


def regulars(days: Iterable[Day]) -> list[int]:
    played = [player for day in days for player in day]
    return [player for player in set(played) if played.count(player) >= FEWEST_DAYS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=600)
    parser.add_argument("--days", type=int, default=40)
    parser.add_argument("--seasons", type=int, default=2, help="for each amount of luck")
    options = parser.parse_args()
    worlds = {
        luck: [season(seed, options.players, options.days, luck) for seed in range(options.seasons)]
        for luck in (1.0, 2.0)
    }
    sample = worlds[1.0][0][0]
    print(f"A field has {fmean(map(len, sample)):.0f} players on average, and 17 possible scores.")
    print(f"{'Rank correlation with true skill':42} luck 1  luck 2  order effect  CPU seconds")
    for name, rate in METHODS.items():
        began = time.process_time()
        fits = [
            fmean(rank_correlation(rate(days), skills, regulars(days)) for days, skills in seasons)
            for seasons in worlds.values()
        ]
        seconds, effect = time.process_time() - began, order_effect(rate, sample[:5])
        print(
            f"{name:42} {fits[0]:6.3f}  {fits[1]:6.3f}  {effect:12.1%}  {seconds:11.1f}", flush=True
        )


if __name__ == "__main__":
    main()

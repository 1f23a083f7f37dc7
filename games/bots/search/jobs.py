"""What the actions still in hand could earn.

The network values a turn as if it were over, so a step towards a flooded tile looks useless to
it. Unfinished plans are therefore ranked with a bonus for the jobs that they could still do.
"""

from games.bots.kernel.bits import held, lowest, one
from games.bots.kernel.compiling import compiled
from games.bots.kernel.moves import steps
from games.bots.kernel.records import (
    ALL_CELLS,
    CAPTURE,
    ENGINEER,
    GIVE,
    MESSENGER,
    SHORE,
    TREASURE_KINDS,
    Game,
)
from games.bots.search.chart import distance, on_foot
from games.bots.search.network import evaluate
from games.bots.search.records import Jobs, Network, View
from games.engine.pieces import CARDS_TO_CAPTURE

TRUST = 0.8  # a job done beats one in reach


@compiled
def _gauge(view: View) -> float:
    return float(view.won if view.cautious else view.points)


@compiled
def _try_job(
    jobs: Jobs,
    view: View,
    network: Network,
    base: float,
    verb: int,
    option: int,
    seat: int,
    actions: int,
) -> None:
    """Value `jobs.trial`, in which the job is done, and list the job by what it gains."""
    evaluate(view, network, jobs.trial)
    gain, place = (_gauge(view) - base) / actions, jobs.count
    if gain <= 0:
        return
    while place and jobs.list[place - 1].gain < gain:
        jobs.list[place] = jobs.list[place - 1]
        place -= 1
    job = jobs.list[place]
    job.gain, job.verb, job.option, job.seat = gain, verb, option, seat
    jobs.count += 1


@compiled
def list_jobs(jobs: Jobs, view: View, network: Network, game: Game) -> None:
    """Price each shore, gift and capture as if distance were no object."""
    evaluate(view, network, game)
    base, trial, active = _gauge(view), jobs.trial, game.active
    jobs.count, jobs.trial = 0, game
    flooded = game.flooded
    while flooded:
        trial.flooded = game.flooded ^ 1 << lowest(flooded)
        _try_job(jobs, view, network, base, SHORE, lowest(flooded), active, 1)
        flooded &= flooded - 1
    for kind in range(TREASURE_KINDS):
        cards = 0 if game.captured >> kind & 1 else held(game.hands[active], kind)
        if cards >= CARDS_TO_CAPTURE:
            jobs.trial = game
            trial.hands[active] -= CARDS_TO_CAPTURE * one(kind)
            trial.discard += CARDS_TO_CAPTURE * one(kind)
            trial.captured |= 1 << kind
            _try_job(jobs, view, network, base, CAPTURE, kind, active, 1)
            continue
        for seat in range(view.island.players):
            theirs = held(game.hands[seat], kind)
            if cards and (theirs or cards > 2) and seat != active:
                # All that are wanted at once, since only the last may complete a set.
                gifts = max(min(cards, CARDS_TO_CAPTURE - theirs), 1)
                jobs.trial = game
                trial.hands[active] -= gifts * one(kind)
                trial.hands[seat] += gifts * one(kind)
                _try_job(jobs, view, network, base, GIVE, kind, seat, gifts)


@compiled
def promise(jobs: Jobs, view: View, game: Game) -> float:
    """The gain from the best jobs that fit the actions left. `game` was the last one evaluated."""
    island, active = view.island, game.active
    role, hand = island.roles[active], game.hands[active]
    halves = (
        2 * game.actions + game.free_shore
    )  # of an action, which is what an Engineer's shore costs
    total, walked = 0.0, False
    for index in range(jobs.count):
        job, cost, repeats = jobs.list[index], 2, 1
        if job.verb == SHORE:
            places = (steps(island, role, job.option) | 1 << job.option) * (
                game.flooded >> job.option & 1
            )
            cost -= role == ENGINEER
        elif job.verb == CAPTURE:
            places = island.sites[job.option] * (held(hand, job.option) >= CARDS_TO_CAPTURE)
        else:
            repeats = min(
                held(hand, job.option), CARDS_TO_CAPTURE - held(game.hands[job.seat], job.option)
            )
            places = (ALL_CELLS if role == MESSENGER else 1 << game.pawns[job.seat]) * (repeats > 0)
        away = (
            on_foot(view, game.pawns[active], places)
            if game.flown
            else distance(view, active, places)
        )
        if cost + 2 * away <= halves and not (away and walked):
            walked |= away > 0
            halves -= 2 * away
            repeats = min(repeats, halves // cost)
            halves -= cost * repeats
            total += job.gain * repeats
    return total * TRUST

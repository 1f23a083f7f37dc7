"""A puzzle whose answer doesn't hang on captain's weights."""

from dataclasses import asdict

from fiweb.db.ids import new_id
from games.bots.puzzles.collection import Found
from games.bots.puzzles.lines import read_line
from games.coach.decisions import Verdict, decisions_of
from games.coach.models import Review
from games.engine import Role
from games.engine.steps import steps_of
from games.puzzles import stock
from games.puzzles.lessons import LESSONS

# The Pilot, on e5, has the cards for the statue on c1 or d5. Fools' Landing, on d1, is flooded.
POSITION = LESSONS[Role.PILOT][1].position
BEST = ["pilot fly c1", "pilot capture wind", "pilot shore d1"]
AS_GOOD = ["pilot fly d2", "pilot shore d1", "pilot move d3"]
WRONG = ["pilot move d5", "pilot capture wind"]


def store(rating=1500, position=POSITION, solutions=(BEST, AS_GOOD), **columns):
    found = Found(position, [read_line(",".join(line)) for line in solutions], rating)
    puzzle = stock.as_row(found, id=new_id(), **columns)
    puzzle.save()
    return puzzle


def review_with_mistakes(game, costs):
    """`costs` is by turn, and falls on the turn's first decision."""
    costs, verdicts = dict(costs), []
    for made in decisions_of(steps_of(game.setup, game.log())):
        played = 2000 - costs.pop(made.turn, 0)
        verdicts.append(asdict(Verdict(made.at, made.turn, 2000, played, 5, [], [0.9, 0.9])))
    Review.objects.create(game=game, status="done", decisions=len(verdicts), verdicts=verdicts)

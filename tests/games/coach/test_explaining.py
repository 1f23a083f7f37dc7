import random

import pytest
from django.utils import translation

from games.coach.decisions import decisions_of
from games.coach.explaining import explain
from games.engine import Move, Phase, Verb, legal_moves
from games.engine.effects import perform
from games.engine.steps import steps_of
from tests.games.engine.pictures import ALL_TREASURES, flooding, island
from tests.records import recorded

FIRE = {"diver": "fire fire fire fire"}
HOME = {"captured": ALL_TREASURES, "hands": {"pilot": "helicopter"}}
SIX = {"diver": "earth fire fire fire ocean wind"}
CASES = [
    (island("#D  #P:landing", **HOME), "", "diver move b1, pilot escape",
     "Everyone could have escaped here, in turn 1. Each turn costs 50 points."),
    (flooding("#DP  ~:landing", "b1", last_cards=True, hands={"pilot": "sandbags"}),
     "", "pilot sandbag b1",
     "The chance that Fools' Landing sinks before the next turn was left at 100%. "
     "It could have been 0%."),
    (island("#DP  #:embers", hands=FIRE), "diver move b1", "diver move b1, diver capture fire",
     "The Diver could have captured the Crystal of Fire this turn."),
    (island("#MDP", hands={"messenger": "fire", "diver": "fire fire"}),
     "messenger give pilot fire", "messenger give diver fire",
     "The Pilot was given a card that belonged with the Diver, "
     "who was collecting for the Crystal of Fire."),
    (island("#MD", hands={"messenger": "fire", "diver": "fire fire fire"}),
     "", "messenger give diver fire",
     "The Messenger could have brought the Diver to 4 of the 4 cards for the Crystal of Fire."),
    (island("#DP", hands=SIX, phase=Phase.DISCARD, draws_left=1, actions_left=0),
     "diver discard fire", "diver discard wind",
     "The Diver discarded a card that was worth keeping: Crystal of Fire."),
    (island("#D  #P:landing", **HOME), "pilot lift diver b1", "",
     "The last helicopter in hand was used, and the escape needs one."),
    (island("~  #DP  ~:embers"), "diver shore a1", "diver shore c1",
     "Cave of Embers was left flooded, with a 21% chance of sinking before the next turn."),
    (island("#DP  #  #"), "diver move b1", "diver move b1, diver move c1",
     "The Diver left 2 actions unused."),
    (island("#DP  #"), "diver move b1, diver move a1", "diver move b1",
     "The Diver wasted actions on walking away and back again."),
    (island("#  #D  #  #P:landing", captured=ALL_TREASURES), "diver move a1", "diver move c1",
     "With all four treasures captured, the Diver could have got nearer to Fools' Landing, "
     "for an earlier escape."),
    (island("#:marsh  #DP  #:rock"), "diver move a1", "diver move c1",
     "The Diver stood better on Phantom Rock than on Misty Marsh."),
    (island("#:marsh  #DP  #:rock", hands={"pilot": "helicopter"}),
     "pilot lift diver+pilot a1", "pilot lift diver+pilot c1",
     "A helicopter could have taken the Diver to Phantom Rock."),
    (island("#  #NP  #"), "navigator guide pilot a1", "navigator move c1",
     "The better plan leaves the team better placed for the cards."),
]  # fmt: skip


def line(text):
    return [Move.parse(move) for move in text.split(", ") if move]


@pytest.mark.parametrize(("game", "played", "better", "sentence"), CASES)
def test_the_sentence_tells_what_the_better_line_does_differently(game, played, better, sentence):
    assert explain(game.position, line(played), line(better)) == sentence


@pytest.mark.parametrize("language", ["nl", "fi"])
def test_any_two_lines_of_any_phase_get_a_whole_sentence(language):
    record, rng = recorded("end-escaped"), random.Random(1)
    for decision in decisions_of(steps_of(record.setup, list(map(Move.parse, record.moves)))):
        position, other = decision.position, []
        while (
            not position.outcome and (move := rng.choice(legal_moves(position))).verb != Verb.DRAW
        ):
            position, other = perform(position, move), [*other, move]
        with translation.override(language):
            sentence = explain(decision.position, other, decision.played)
        assert sentence.endswith(".")
        assert sentence[0].isupper()
        assert not {"{", "|"} & set(sentence)
        assert sentence != explain(decision.position, other, decision.played)

"""What a flag's figures mean, in words."""

from typing import Any

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.close_calls import CloseCall
from leaderboards.fairplay import signs
from leaderboards.fairplay.models import Flag


def finding(flag: Flag) -> str:
    if flag.kind == Flag.Kind.FORESIGHT:
        return _foresight(flag)
    if "turns" in flag.figures:
        return _nearness(flag)
    if flag.kind == Flag.Kind.LIKENESS:
        sentence = _(
            "%(same)s of %(choices)s moves are the same as in a game that ended earlier. "
            "Drawing cards is not counted."
        )
    else:
        sentence = _(
            "%(same)s of %(choices)s moves are exactly what the bot “%(bot)s” plays. Drawing "
            "cards and forced moves are not counted."
        )
    return str(sentence % flag.figures)


def _foresight(flag: Flag) -> str:
    hits = ngettext(
        "In this game, %(hit)s of the %(dried)s tiles that the player dried were drawn in "
        "the same turn. By the public odds, about %(expected)s would be.",
        "In %(games)s games, %(hit)s of the %(dried)s tiles that the player dried were "
        "drawn in the same turn. By the public odds, about %(expected)s would be.",
        flag.figures["games"],
    )
    luck = _(
        "With the tiles that were left flooded, luck alone fits the cards this well less "
        "than once in %(odds)s times."
    )
    expected, odds = floatformat(flag.figures["expected"], 0), floatformat(flag.odds, "0g")
    return f"{hits} {luck}" % {**flag.figures, "expected": expected, "odds": odds}


def _nearness(flag: Flag) -> str:
    calls = [CloseCall(**turn["call"]) for turn in flag.figures["turns"]]
    hard = ngettext(
        "In this game, %(hard)s turns were hard: the player chose a good plan, but not the one "
        "that looks best.",
        "In %(games)s games, %(hard)s turns were hard: the player chose a good plan, but not the "
        "one that looks best.",
        flag.figures["games"],
    )
    if flag.figures["release"]:
        found = _(
            "In %(same)s of those turns, it was the very plan of the bot “captain” in version "
            "%(release)s."
        )
    else:
        found = _("In %(same)s of those turns, it was the very plan of the bot “captain”.")
    usual = _("A very strong simulated player would match it in about %(usual)s.")
    return f"{hard} {found} {usual}" % {
        **flag.figures,
        "hard": len(calls),
        "same": sum(call.is_captains for call in calls),
        "usual": round(sum(signs.shares(call).fair for call in calls)),
    }


def hard_turns(flag: Flag) -> list[dict[str, Any]]:
    """Each game that a flag for following `captain` rests on, with its hard turns."""
    turns = flag.figures.get("turns", ())
    games = [
        {"attempt": attempt, "turns": [turn for turn in turns if turn["game"] == attempt.game_id]}
        for attempt in (flag.attempt, *flag.others.all())
    ]
    return [game for game in games if game["turns"]]

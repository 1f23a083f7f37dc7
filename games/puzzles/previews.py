"""The link preview of a puzzle."""

from django.utils.translation import gettext as _

from fiweb.previews import Figure, Picture, Preview
from games.presentation import scenes
from games.presentation.words import fill
from games.puzzles.access import puzzle_for


def puzzle(query: dict[str, str], puzzle_id: str) -> Preview:
    puzzle = puzzle_for(None, puzzle_id)
    position, task = puzzle.position, _("Find the best way to play this turn.")
    turn = fill(_("Turn {turn}: the {role}"), turn=position.turn, role=position.active)
    return Preview(
        f"{_('Puzzle')}: {_('Forbidden Island')}",
        f"{turn}. {task}",
        Picture(
            _("Forbidden Island"),
            _("Puzzle"),
            [turn, task],
            [Figure(_("Rating"), puzzle.skill.value)],
            scene="party",
            values={"pawns": scenes.pawns([position.active])},
        ),
    )

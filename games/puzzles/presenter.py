"""What the puzzles' pages say."""

from collections import Counter
from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.models import User
from fiweb.i18n.zones import utc_today
from games.bots.puzzles.themes import Theme
from games.coach.drawing import PlanDrawing
from games.engine import Role
from games.presentation.labels import POWERS
from games.presentation.presenter import Board
from games.presentation.words import fill
from games.puzzles import access, choosing, mistakes
from games.puzzles.lessons import LESSONS, Task
from games.puzzles.models import Puzzle, PuzzleAttempt, Solver
from games.puzzles.services import Judged
from games.puzzles.table import Ending, Heading

# Each theme's name and icon.
THEMES = {
    Theme.ESCAPE: (gettext_lazy("Escape now"), "flag"),
    Theme.CAPTURE: (gettext_lazy("Reach the capture"), "capture"),
    Theme.LANDING: (gettext_lazy("Save the landing"), "warning"),
    Theme.GIFT: (gettext_lazy("The right card"), "give"),
    Theme.TREASURE_TILE: (gettext_lazy("Guard a treasure"), "sandbags"),
    Theme.SHORING: (gettext_lazy("Keep the way dry"), "shore"),
    Theme.HELICOPTER: (gettext_lazy("A timely helicopter"), "helicopter"),
    Theme.POWER: (gettext_lazy("Use your power"), "flame"),
    Theme.PLACING: (gettext_lazy("The right place"), "move"),
}


def rating_of(solver: Solver) -> str:
    return f"{solver.skill.value}{'?' * solver.skill.is_provisional}"


def run_url(theme: Theme | None) -> str:
    return reverse("next_puzzle") + (f"?{urlencode({'theme': theme})}" if theme else "")


@dataclass(frozen=True)
class PuzzlePage:
    puzzle: Puzzle
    player: User | None
    theme: Theme | None  # of the run that led here

    @property
    def heading(self) -> Heading:
        if mistake := self.puzzle.mistake:
            cost = _("In your game, this cost about {points} points.").format(points=mistake.cost)
            return Heading(_("Your mistake"), _("Find a better way to play."), [cost])
        facts = [_("Rated {rating}").format(rating=self.puzzle.skill.value)]
        if self.player and self.puzzle.attempts.filter(user=self.player).exists():
            facts.append(_("Tried before"))
        else:
            own = rating_of(choosing.solver_of(self.player))
            facts.append(_("You: {rating}").format(rating=own))
        return Heading(self._title, _("Find the best way to play this turn."), facts)

    @property
    def _title(self) -> str:
        if self.theme in self.puzzle.themes:
            return str(THEMES[self.theme][0])
        is_daily = self.puzzle.days.filter(day=utc_today()).exists()
        return _("Daily puzzle") if is_daily else _("Puzzle")

    def ending(self, judged: Judged, *, is_shown: bool) -> Ending:
        onward = (*self._onward(), self._score(judged))
        if is_shown:
            drawing = PlanDrawing(self.puzzle.position, self.puzzle.solutions[0])
            return Ending("shown", _("The solution"), drawing.ending, *onward, drawing)
        if not judged.solved:
            return Ending("wrong", _("There is a better way"), judged.why, *onward)
        text = " · ".join(str(THEMES[theme][0]) for theme in self.puzzle.themes)
        if self.puzzle.mistake:
            text = _("That is better than what you played in your game.")
        return Ending("solved", _("Solved!"), text, *onward)

    def _onward(self) -> tuple[str, str]:
        if not (self.puzzle.mistake and self.player):
            return run_url(self.theme), _("Next puzzle")
        if following := mistakes.next_after(self.player, self.puzzle):
            return following.get_absolute_url(), _("Next mistake")
        return reverse("mistakes"), _("My mistakes")

    def _score(self, judged: Judged) -> str:
        if judged.rating_change is None:
            return ""
        change, run = f"{judged.rating_change:+}".replace("-", "−"), judged.solver.run
        said = [
            _("Your rating: {rating} ({change})").format(
                rating=rating_of(judged.solver), change=change
            )
        ]
        if judged.solved and run > 1:
            said.append(ngettext("{count} in a row", "{count} in a row", run).format(count=run))
        return " · ".join(said)


@dataclass(frozen=True)
class LessonPage:
    role: Role
    number: int  # of the task, from 1

    @property
    def task(self) -> Task:
        return LESSONS[self.role][self.number - 1]

    @property
    def is_last(self) -> bool:
        return self.number == len(LESSONS[self.role])

    @property
    def heading(self) -> Heading:
        title = fill(_("Lesson: the {role}"), role=self.role)
        place = f"{self.number}/{len(LESSONS[self.role])}"
        return Heading(title, _(self.task.goal_text), [place], _(self.task.text))

    def ending(self, kind: str) -> Ending:
        if kind == "shown":
            drawing = PlanDrawing(self.task.position, self.task.solution)
            return Ending(kind, _("The solution"), "", *self._onward(), solution=drawing)
        if kind == "wrong":
            advice = f"{_(self.task.goal_text)} {_(self.task.text)}"
            return Ending(kind, _("Not yet"), advice, *self._onward())
        title = _("Lesson done!") if self.is_last else _("Well played!")
        return Ending(kind, title, _(self.task.text), *self._onward())

    def _onward(self) -> tuple[str, str]:
        if not self.is_last:
            url = reverse("role_lesson", args=[self.role])
            return f"{url}?task={self.number + 1}", _("Next task")
        if later := list(LESSONS)[list(LESSONS).index(self.role) + 1 :]:
            return reverse("role_lesson", args=later[:1]), _("Next lesson")
        return run_url(None), _("Next puzzle")


def overview(player: User | None) -> dict[str, object]:
    """For the puzzles' own front page."""
    solver, daily = choosing.solver_of(player), choosing.todays_puzzle()
    names = access.offered_puzzles().values_list("theme_names", flat=True)
    counts = Counter(theme for each in names for theme in each.split())
    attempts = PuzzleAttempt.objects.filter(user=player) if player else PuzzleAttempt.objects.none()
    return {
        "daily": daily,
        "board": Board(daily.position),
        "daily_attempt": attempts.filter(puzzle=daily).first(),
        "solver": solver,
        "rating": rating_of(solver),
        "solved": attempts.filter(ever_solved=True, puzzle__mistake=None).count(),
        "themes": [
            {"name": name, "icon": icon, "count": counts[theme], "url": run_url(theme)}
            for theme, (name, icon) in THEMES.items()
            if counts[theme]
        ],
        "lessons": [(role, POWERS[role], role in solver.lessons) for role in LESSONS],
    }

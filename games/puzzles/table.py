"""A turn that is being tried on the table. Nothing is stored: the board's version is its moves."""

from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from fiweb.http.refusals import Refusal
from games.bots.puzzles.lines import read_line, write_line
from games.coach.drawing import PlanDrawing
from games.engine import Move, Position, Verb, legal_moves
from games.engine.checks import check
from games.engine.steps import follow
from games.presentation.labels import menu_labels
from games.presentation.narration import narrate, opening
from games.presentation.parts import Sentence, Undo
from games.presentation.presenter import Board
from games.presentation.words import refusing
from games.puzzles.services import checked_steps
from games.views.requests import is_htmx


@dataclass(frozen=True)
class Heading:
    """What the page says about the task."""

    title: str
    goal: str
    facts: list[str] = field(default_factory=list)
    teaching: str = ""


@dataclass(frozen=True)
class Ending:
    """What it says once the turn is judged, or its solution is shown."""

    kind: str  # "solved", "wrong" or "shown"
    title: str
    text: str
    next_url: str
    next_label: str
    score: str = ""
    solution: PlanDrawing | None = None


class Try:
    """The moves on the table after a request.

    A POST has `version` and one of `move`, `finish`, `undo`, `again` and `show`. A GET may have
    `moves`, so that a reload loses nothing.
    """

    def __init__(self, request: HttpRequest, start: Position) -> None:
        self._request, self.start = request, start
        self.is_finished, self.has_moved, self.refusal = False, False, ""
        form = request.POST
        self.gives_up = "show" in form
        text = form.get("version", "") if request.method == "POST" else request.GET.get("moves", "")
        with refusing():
            line = () if self.gives_up or "again" in form else read_line(text)
        self.steps = checked_steps(start, line)
        if "undo" in form or self.position.outcome:  # only a move may end it
            self.steps = self.steps[:-1]
        elif move := form.get("finish") or form.get("move"):
            try:
                self._play(move)
            except Refusal as refusal:
                self.refusal = refusal.detail

    @property
    def position(self) -> Position:
        return self.steps[-1].after if self.steps else self.start

    @property
    def line(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self.steps)

    def _play(self, text: str) -> None:
        with refusing():
            move = Move.parse(text)
            check(self.position, move)
        if move.verb is not Verb.DRAW:
            self.steps += follow(self.position, [move])
            self.has_moved = True
        self.is_finished = move.verb is Verb.DRAW or self.position.outcome is not None

    def show(self, heading: Heading, ending: Ending | None = None) -> HttpResponse:
        """The page, or for htmx its board."""
        request, query = self._request, self._request.GET.copy()
        query.pop("moves", None)
        board = Board(self.position, () if ending else legal_moves(self.position))
        context = {
            "heading": heading,
            "ending": ending,
            "board": board,
            "prefix": "",
            "version": ending.kind if ending else write_line(self.line),
            "advice": self._advice(heading, board),
            "undo": Undo(bool(self.steps)),
            "play_url": f"{request.path}?{query.urlencode()}".removesuffix("?"),
            **self._news(),
        }
        if not is_htmx(request):
            labels = menu_labels(self.start.roles)
            return render(request, "puzzles/table.html", {**context, "labels": labels})
        response = render(
            request, "puzzles/reply.html", context, status=422 if self.refusal else 200
        )
        if self.steps and not ending:
            query["moves"] = write_line(self.line)
        response["HX-Replace-Url"] = f"{request.path}?{query.urlencode()}".removesuffix("?")
        return response

    def _advice(self, heading: Heading, board: Board) -> list[Sentence]:
        if self.refusal:
            return [Sentence(self.refusal, "refusal")]
        return [Sentence(heading.goal if board.draw else board.advice)]

    def _news(self) -> dict[str, Any]:
        if self.has_moved:
            return {"entries": narrate(self.steps[-1:], len(self.steps)), "whole_log": False}
        return {"entries": [opening(self.start), *narrate(self.steps)], "whole_log": True}

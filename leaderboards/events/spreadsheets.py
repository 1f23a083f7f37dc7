"""Entrants from CSV as spreadsheets save it, and results as CSV that they open safely."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from fiweb.refusals import BadInput
from leaderboards.events import rosters
from leaderboards.events.models import Event
from leaderboards.events.sheets import Sheet

MAX_BYTES = 256 * 1024
MAX_ROWS = 2000
MAX_LINES = 10 * MAX_ROWS  # a cell with notes may take several
MAX_COLUMNS = 256
MAX_CELL = 500  # characters, of a name, seed or team
MAX_SEED = 9999
SEPARATORS = ",;\t|"
# The best first: a club's list may have people's real names beside their user names.
NAME_HEADINGS = (
    "username", "user", "gebruikersnaam", "käyttäjänimi", "käyttäjätunnus", "player", "speler",
    "pelaaja", "entrant", "name", "naam", "nimi", "players", "names",
)  # fmt: skip
SEED_HEADINGS = ("seed", "seeding", "plaatsing", "sijoitus")
TEAM_HEADINGS = ("team", "teamname", "teamnaam", "ploeg", "joukkue")
HEADINGS = {*NAME_HEADINGS, *SEED_HEADINGS, *TEAM_HEADINGS}
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@dataclass(frozen=True)
class Line:
    number: int
    name: str
    seed: int | None = None
    user: User | None = None
    error: str = ""
    is_entered: bool = False
    team: str = ""


def decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise _too_large()
    encodings = [name for mark, name in MARKS if data.startswith(mark)]
    if b"\0" in data[:2]:
        encodings.append("utf-16-be" if data[0] == 0 else "utf-16-le")
    for encoding in encodings[:1] or ["utf-8", "cp1252", "mac-roman"]:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return text.replace("\ufeff", "").rstrip("\x1a")
    raise _not_csv()


def read_rows(text: str) -> list[tuple[int, str, str, str]]:
    """The number, name, seed and team of each row that isn't empty."""
    if len(text) > MAX_BYTES:
        raise _too_large()
    lines = sum(any(map(str.isalnum, line)) for line in text.splitlines())
    rows = list(_entries(text)) if lines <= MAX_LINES else []
    if not 0 < len(rows) <= MAX_ROWS:
        raise BadInput("row-count", _("The list needs 1 to %(limit)d names.") % {"limit": MAX_ROWS})
    for number, *cells in rows:
        if max(map(len, cells)) > MAX_CELL:
            raise _too_long(number)
    return rows


def read_entrants(event: Event, text: str) -> list[Line]:
    """A line for each row that isn't empty, with what is wrong with it."""
    rows = read_rows(text)
    people = User.objects.filter(kind=User.Kind.PERSON, is_active=True)
    users = people.in_bulk([name_key(name) for _n, name, *_rest in rows], field_name="name_key")
    entries = {member.user_id: member.entrant for member in event.members.select_related("entrant")}
    lines: list[Line] = []
    seen: dict[str | int, int] = {}
    sizes: Counter[str] = Counter()
    for number, name, seed_text, team in rows:
        user, seed = users.get(name_key(name)), _whole_number(seed_text)
        entry = entries.get(user.pk) if user else None
        team = team if event.has_teams else ""
        sizes[name_key(team)] += 1
        is_first = not team or sizes[name_key(team)] == 1  # a team's rows may repeat its seed
        if not name:
            error = _("The name is missing.")
        elif user is None:
            error = _("No player is called “%(name)s”.") % {"name": name}
        elif seen.setdefault(user.name_key, number) != number:
            error = _("This player is also in row %(row)d.") % {"row": seen[user.name_key]}
        elif entry and entry.disqualified:
            error = _("%(name)s is disqualified.") % {"name": name}
        elif seed_text and seed is None:
            error = _("The seed “%(text)s” is not a whole number from 1 to 9999.") % {
                "text": seed_text
            }
        elif seed and is_first and seen.setdefault(seed, number) != number:
            error = _("This seed is also in row %(row)d.") % {"row": seen[seed]}
        elif len(team) > rosters.MAX_NAME:
            error = _("A name needs 1 to %(limit)d characters.") % {"limit": rosters.MAX_NAME}
        elif team and sizes[name_key(team)] > event.team_size:
            error = _("That team is full.")
        else:
            error = ""
        is_entered = bool(entry and entry.is_active)
        name = user.username if user else name
        lines.append(Line(number, name, seed, user, error, is_entered, team))
    return lines


def results_csv(sheet: Sheet) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    event = sheet.event
    swiss = ["buchholz"] if event.format == Event.Format.SWISS else []
    writer.writerow(["rank", "name", "points", *swiss, *(_text(c.label) for c in sheet.columns)])
    for row in sheet.rows:
        figures: list[Fraction | int | None] = [row.points, *([row.buchholz] if swiss else [])]
        figures += [cell.points if event.is_season else cell.score for cell in row.cells]
        cells = ["" if figure is None else f"{round(float(figure), 3):.12g}" for figure in figures]
        writer.writerow([row.rank, _text(str(row.entrant)), *cells])
    return "\ufeff" + out.getvalue()  # without the mark, Excel misreads UTF-8


def _text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    # Also after a semicolon, where a Dutch or Finnish Excel starts a new cell.
    return re.sub(r"""(^|;)(?=[\s"]*[=+\-@]|[\t\r])""", r"\1'", cell)


def _entries(text: str) -> Iterator[tuple[int, str, str, str]]:
    tables = [_table(text, separator) for separator in SEPARATORS]
    # The row of headings is the first with the most headings in it; a title may be one too.
    found = [
        (len(HEADINGS & {*keys}), -at, keys, table)
        for table in tables
        for at, (_number, cells) in enumerate(table[:20])
        if {*NAME_HEADINGS} & {*(keys := [_key(cell) for cell in cells])}
        and not (at and _continues(table[at - 1], table[at]))
    ]
    if found:
        _count, minus_at, keys, table = max(found, key=lambda each: each[:2])
        name_at = next(keys.index(key) for key in NAME_HEADINGS if key in keys)
        seed_at = next((keys.index(key) for key in SEED_HEADINGS if key in keys), None)
        team_at = next((keys.index(key) for key in TEAM_HEADINGS if key in keys), None)
        for number, cells in table[1 - minus_at :]:
            cell_at: dict[int | None, str] = dict(enumerate(cells))
            if [_key(cell) for cell in cells] != keys:
                name, seed, team = (cell_at.get(at, "") for at in (name_at, seed_at, team_at))
                yield number, name, seed, team
        return
    for number, cells in max(tables, key=lambda table: sum(len(cells) for _n, cells in table)):
        name, *others = filter(None, cells)
        if others:
            detail = _("The list has several columns. Head the one with the names “name”.")
            raise BadInput("no-name-column", detail)
        yield number, name, "", ""


def _continues(above: tuple[int, list[str]], row: tuple[int, list[str]]) -> bool:
    """Someone may be called "player". Taken for a heading, that would drop everyone above it."""
    (number_above, cells_above), (number, cells) = above, row
    headings = [at for at, cell in enumerate(cells) if _key(cell) in HEADINGS]
    if len(headings) != 1 or number != number_above + 1:
        return False
    is_alike = [*map(bool, cells)] == [*map(bool, cells_above)]
    return is_alike and not re.search(r"[\s:]", cells_above[headings[0]])


def _table(text: str, separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    table = []
    try:
        for number, row in enumerate(reader, start=1):
            if sum(map(bool, row)) > MAX_COLUMNS:
                raise _too_long(number)
            cells = [cell and _tidy(cell) for cell in row]
            if any(cells) and not re.match(r"sep=|#\s", cells[0], re.IGNORECASE):
                table.append((number, cells))
    except csv.Error:
        raise _not_csv() from None
    return table


def _too_large() -> BadInput:
    return BadInput("file-too-large", _("The file is larger than 256 kB."))


def _too_long(row: int) -> BadInput:
    detail = _("Row %(row)d is too long. The limits are %(columns)d cells of %(limit)d characters.")
    figures = {"row": row, "columns": MAX_COLUMNS, "limit": MAX_CELL}
    return BadInput("row-too-long", detail % figures)


def _not_csv() -> BadInput:
    return BadInput("not-csv", _("This is not a CSV file. In your spreadsheet, save it as CSV."))


def _tidy(cell: str) -> str:
    """Without invisible characters, or the apostrophe that marks text. No name has either."""
    return "".join(filter(str.isprintable, " ".join(cell.split()))).strip().removeprefix("'")


def _key(heading: str) -> str:
    return heading and re.sub(r"[\W_]", "", name_key(heading[:MAX_CELL]))


def _whole_number(text: str) -> int | None:
    """Also as 2,0 or 2.0E+00. Not as 2,000, which may mean two thousand."""
    if not re.fullmatch(r"\+?\d{1,9}([.,]\d{0,2}|([.,]\d+)?e\+?0?\d)?", text, re.IGNORECASE):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() and 1 <= number <= MAX_SEED else None

"""A manifest: a CSV or workbook that lists files, with optional times, ids and known scores."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError
from cdt_core.io import exported
from cdt_core.io.manifest_columns import PLACE_ROLES, ROLES, Columns, recognised, role_of
from cdt_core.io.manifest_times import is_between_numerals, time_in
from cdt_core.io.tables import Cells, Table, find_in_file
from cdt_core.io.workbook import NoValue

_MAX_LINES_NAMED = 10
_NOT_KNOWN = ("", "?", "-", "na", "n/a", "#n/a", "nan", "null", "none")
_NAME_OF_A_DRAWING = re.compile(r".+\.(png|jpe?g|tiff?|bmp|webp|hei[cf]|avif|gif|pdf|(nd)?json|csv)", re.IGNORECASE)
_DITTO = re.compile(r"""[-– ]*(["“”„〃″»]+|''|,,|ditto|do\.|dito|idem)[-– ]*""", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    """`file` has forward slashes. `problem` says why this row cannot be used; the other rows still can.

    `notes` say what was odd about a row that can. `own_columns` are the headings and cells that have no role.

    `page` and `clock` say which of the file's clocks it is about, and None stands for any. `shared` says that the score
    and the numerals were given for several clocks at once, and so cannot be held against one. `folder_score` is what
    the name of the file's folder says.
    """

    file: str
    time: ClockTime | None = None
    id: str | None = None
    score: int | None = None
    numerals: tuple[int, ...] | None = None
    problem: str | None = None
    notes: tuple[str, ...] = ()
    own_columns: tuple[tuple[str, str], ...] = ()
    page: int | None = None
    clock: int | None = None
    shared: bool = False
    folder_score: int | None = None
    line: int = field(default=0, compare=False)

    @property
    def names_a_place(self) -> bool:
        """Whether it is about a page or a clock, and not the whole file."""
        return self.page is not None or self.clock is not None

    def covers(self, page: int | None, clock: int | None) -> bool:
        """Whether it is about this place in its file. None stands for any."""
        on_the_page = None in (self.page, page) or self.page == page
        return on_the_page and (None in (self.clock, clock) or self.clock == clock)


@dataclass(frozen=True)
class Manifest:
    """`used` has the heading of each role that has one. `cautions` are sentences on how the file was read."""

    entries: list[Entry]
    used: dict[str, str]
    unused: list[str]
    sheet: str = ""
    cautions: tuple[str, ...] = ()

    def describe(self, time_for_blanks: ClockTime | None = None, time_set: ClockTime | None = None) -> str:
        """Which column was used for what, and which were not.

        `time_set` is the dashboard's setting, which serves a manifest that gives no times but fills no blanks.
        """
        roles = ", ".join(f'"{heading}" for the {role}' for role, heading in self.used.items())
        sentences = [f'Manifest, sheet "{self.sheet}": {roles}.' if self.sheet else f"Manifest: {roles}."]
        if self.unused:
            names = ", ".join(f'"{heading}"' for heading in self.unused)
            sentences.append(f"Not used, and only copied to the table of results: {names}.")
        if "time" not in self.used:
            time = time_for_blanks or time_set or ClockTime()
            sentences.append(f"No column gives the time asked for, so all clocks are scored against {time}.")
        elif time_for_blanks:
            sentences.append(f"The time {time_for_blanks} is used only for rows that give none.")
        return " ".join([*sentences, *self.cautions])

    def entries_to_score(self, time_for_blanks: ClockTime | None = None) -> list[Entry]:
        """A blank among given times is a problem of its row, unless the user gave a time for such rows."""
        entries = []
        for entry in self.entries:
            if "time" in self.used and not (entry.time or entry.problem or time_for_blanks):
                problem = "no time is given, though other rows have one. Fill in the time that was asked for."
                entries.append(replace(entry, problem=_on_line(entry.line, problem)))
            else:
                entries.append(entry)
        return entries


def read_manifest(
    data: bytes, chosen: Mapping[str, str] | None = None, time_column: str | None = None, sheet: str | None = None
) -> Manifest:
    """`chosen` gives the heading of each role. Without it they are recognised, and refused if there is any doubt.

    `time_column` chooses for the time alone. A person may choose an id and no file, to give known scores to clocks
    that are already there. `sheet` is the workbook's, which must be named if several list files.
    """
    table = _table(data, chosen.get("file") or chosen["id"] if chosen else None, sheet)
    header, rows = _distinct(table.header), _rows_of(table)
    if not rows:
        raise InputError("The manifest lists no files.")
    output = exported.output_among(header)
    if output:
        rows = [(line, list(map(exported.as_typed, cells))) for line, cells in rows]
    columns = _columns(header, rows)
    used = dict(chosen) if chosen else recognised(columns, time_column)
    if taken := [heading for heading in used.values() if heading in output]:
        raise InputError(f'The column "{taken[0]}" is the machine\'s own output, and cannot be taken as known.')
    if "time" in used and not any(columns[used["time"]]):
        del used["time"]
    filled = [
        heading for heading, written in zip(header, table.header, strict=True) if written or any(columns[heading])
    ]
    unused = [heading for heading in filled if heading not in (*used.values(), *output)]
    entries = []
    for line, cells in rows:
        entry = _entry(line, cells, header, used, unused)
        if line in table.hidden_lines:
            entry = _noted(entry, "this row is hidden in the workbook.")
        entries.append(entry)
    cautions = [*table.cautions, *_what_is_hidden(table, entries, used)]
    if output:
        entries = _as_before_the_export(entries, columns, used)
        unused = [heading for heading in unused if heading not in exported.GIVEN]
        cautions.append(exported.CAUTION)
    return Manifest(entries, used, unused, table.sheet, tuple(cautions))


def _as_before_the_export(entries: list[Entry], columns: Columns, used: Mapping[str, str]) -> list[Entry]:
    """The rows of our own table of results, with the user's own headings back, and a shared score still shared."""
    listings = Counter((entry.file, entry.time) for entry in entries)
    scored_apart = _files_with_several_scores(entries)
    restored = []
    for number, entry in enumerate(entries):
        if used.get("score") != exported.KNOWN_SCORE:
            shared = False
        elif exported.SHARED in columns:
            shared = columns[exported.SHARED][number].lower() == "true"
        else:
            # A table without that column is from when a file had one score. Clocks that differ were scored by hand.
            shared = listings[entry.file, entry.time] > 1 and entry.file not in scored_apart
        own_columns = exported.own_columns(entry.own_columns)
        restored.append(replace(entry, own_columns=own_columns, shared=shared and entry.score is not None))
    return restored


def _files_with_several_scores(entries: list[Entry]) -> set[str]:
    scores = Counter(file for file, _ in {(entry.file, entry.score) for entry in entries})
    return {file for file, count in scores.items() if count > 1}


def _what_is_hidden(table: Table, entries: list[Entry], used: Mapping[str, str]) -> list[str]:
    """A sentence on the rows, and one on each column, that are used and that the workbook does not show."""
    sentences = []
    lines = [str(entry.line) for entry in entries if entry.line in table.hidden_lines]
    if lines:
        more = f" and {len(lines) - _MAX_LINES_NAMED} more" if len(lines) > _MAX_LINES_NAMED else ""
        named = ", ".join(lines[:_MAX_LINES_NAMED])
        sentences.append(f"Hidden rows are used like any other: line {named}{more}. Delete any that should not count.")
    for index, heading in enumerate(_distinct(table.header)):
        if index in table.hidden_columns and heading in used.values():
            sentences.append(f'The column "{heading}" is hidden, and is used all the same.')
    return sentences


def sheets_that_list_files(data: bytes) -> list[str]:
    """The names of those that would be read if none were chosen."""
    return [table.sheet for table in find_in_file(data, _names_a_file)]


def columns_of(data: bytes, sheet: str | None = None) -> Columns:
    """For a person to choose from."""
    # With no heading that is known, the header is the first row that is more than a title.
    for is_header in (_names_a_file, lambda cells: sum(map(bool, cells)) > 1, any):
        if tables := find_in_file(data, is_header, sheet):
            return _columns(_distinct(tables[0].header), _rows_of(tables[0]))
    raise InputError("The manifest holds no table. Use a CSV or an .xlsx workbook.")


def _rows_of(table: Table) -> list[Cells]:
    """Sorting a sheet can put rows over its header. They name a file, which a title does not."""
    file_columns = [index for index, heading in enumerate(table.header) if role_of(heading) == "file"]
    rows = []
    for line, cells in table.above:
        if any(_NAME_OF_A_DRAWING.fullmatch(cells[index]) for index in file_columns):
            rows.append((line, cells))
    return [*rows, *table.rows]


def _columns(header: list[str], rows: list[Cells]) -> Columns:
    return {heading: [cells[index] for _, cells in rows] for index, heading in enumerate(header)}


def _table(data: bytes, heading: str | None, sheet: str | None) -> Table:
    tables = find_in_file(data, (lambda cells: heading in _distinct(cells)) if heading else _names_a_file, sheet)
    if not tables:
        raise InputError('The manifest has no "file" column. Give it a header such as file,time,id,score.')
    if len(tables) > 1:
        names = " and ".join(f'"{table.sheet}"' for table in tables)
        raise InputError(
            f"The manifest's sheets {names} each list files. Name the one to use with --sheet (in Python, sheet=)."
        )
    return tables[0]


def _names_a_file(cells: list[str]) -> bool:
    return any(role_of(cell) == "file" for cell in cells) or (
        exported.is_ours(cells) and exported.HEADINGS["file"] in cells
    )


def _distinct(header: list[str]) -> list[str]:
    """A heading that is empty, or is there twice, is told by its column's number."""
    return [
        heading if heading and heading not in header[:index] else f"{heading} (column {index + 1})".strip()
        for index, heading in enumerate(header)
    ]


def _entry(line: int, row: list[str], header: list[str], used: Mapping[str, str], unused: list[str]) -> Entry:
    by_heading = dict(zip(header, row, strict=False))
    cells = {role: by_heading[used[role]] if role in used else "" for role in ROLES}
    own_columns = tuple((heading, by_heading[heading]) for heading in unused)
    entry = Entry(cells["file"].replace("\\", "/"), id=cells["id"] or None, own_columns=own_columns, line=line)
    if any(row[len(header) :]):
        problem = "it has more cells than the header. Quote cells that hold the separator."
        return Entry(entry.file, problem=_on_line(line, problem), line=line)
    try:
        if "file" in used and not entry.file:
            raise InputError("no file is named.")
        page, clock = (_number_of(role, cells[role]) for role in PLACE_ROLES)
        entry = replace(entry, page=page, clock=clock)
        for role in ("file", "id", "time"):
            _check_written_out(role, cells[role])
        entry = replace(entry, time=time_in(cells["time"]) if cells["time"] else None)
    except InputError as error:
        return replace(entry, problem=_on_line(line, error))
    if entry.time and is_between_numerals(entry.time):
        entry = _noted(entry, f"{entry.time} is seldom asked for. Check that it is not a time of day.")
    # A label that cannot be used takes nothing from the clock itself.
    try:
        entry = replace(entry, score=_score(cells["score"]))
    except InputError as error:
        entry = _noted(entry, error)
    try:
        return replace(entry, numerals=_numerals(cells["numerals"]))
    except InputError as error:
        return _noted(entry, error)


def _noted(entry: Entry, remark: str | InputError) -> Entry:
    return replace(entry, notes=(*entry.notes, _on_line(entry.line, remark)))


def _on_line(line: int, remark: str | InputError) -> str:
    return f"Line {line} of the manifest: {remark}"


def _check_written_out(role: str, cell: str) -> None:
    if isinstance(cell, NoValue):
        raise InputError(
            f"the {role} is a formula with no value ({cell}). Calculate and save the workbook, or type the value."
        )
    if _DITTO.fullmatch(cell):
        raise InputError(f"the {role} is a ditto mark ({cell}). Write the value out.")


def _number_of(role: str, text: str) -> int | None:
    if not text:
        return None
    if number := re.fullmatch(r"0*([1-9]\d{0,8})([.,]0+)?", text):
        return int(number[1])
    raise InputError(f'the {role} "{text}" is not a whole number from 1.')


def _score(text: str) -> int | None:
    if text.lower() in _NOT_KNOWN:
        return None
    with suppress(ValueError):
        if (score := float(text.replace(",", "."))) in range(7):
            return int(score)
    raise InputError(f'the known score "{text}" is not a whole number from 0 to 6, and was not used.')


def _numerals(text: str) -> tuple[int, ...] | None:
    if text.lower() in _NOT_KNOWN:
        return None
    if not all(word.isdecimal() for word in text.split()):
        raise InputError(f'the numerals "{text}" are not numbers parted by spaces, and were not used.')
    return tuple(map(int, text.split()))

"""A manifest: a CSV or workbook that lists files, with optional times, ids and known scores."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError
from cdt_core.io.manifest_columns import ROLES, Columns, doubt_about_times, recognised, role_of
from cdt_core.io.tables import Cells, Table, find_in_file

_NOT_KNOWN = ("", "?", "-", "na", "n/a", "#n/a", "nan", "null", "none")
_DAY_FRACTION = re.compile(r"0[.,]\d+")


@dataclass(frozen=True)
class Entry:
    """`file` has forward slashes. `problem` says why this row cannot be used; the other rows still can.

    `notes` say what was odd about a row that can. `own_columns` are the headings and cells that have no role.
    """

    file: str
    time: ClockTime | None = None
    id: str | None = None
    score: int | None = None
    numerals: tuple[int, ...] | None = None
    problem: str | None = None
    notes: tuple[str, ...] = ()
    own_columns: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Manifest:
    """`used` has the heading of each role that has one. `doubt` is a sentence, if the time's may be wrong."""

    entries: list[Entry]
    used: dict[str, str]
    unused: list[str]
    sheet: str = ""
    doubt: str = ""

    def describe(self) -> str:
        """Which column was used for what, and which were not."""
        roles = ", ".join(f'"{heading}" for the {role}' for role, heading in self.used.items())
        sentences = [f'Manifest, sheet "{self.sheet}": {roles}.' if self.sheet else f"Manifest: {roles}."]
        if self.unused:
            names = ", ".join(f'"{heading}"' for heading in self.unused)
            sentences.append(f"Not used, and only copied to the table of results: {names}.")
        if "time" not in self.used:
            sentences.append("No column gives the time asked for, so all clocks are scored against the one setting.")
        return " ".join([*sentences, self.doubt]).strip()


def read_manifest(data: bytes, chosen: Mapping[str, str] | None = None) -> Manifest:
    """`chosen` gives the heading of each role. Without it they are recognised, and refused if that is ambiguous.

    A person may choose an id and no file, to give known scores to clocks that are already there.
    """
    table = _table(data, chosen.get("file") or chosen["id"] if chosen else None)
    header = _distinct(table.header)
    used = dict(chosen) if chosen else recognised(header)
    rows = list(table.rows)
    if not rows:
        raise InputError("The manifest lists no files.")
    filled = [heading for index, heading in enumerate(header) if table.header[index] or any(r[index] for _, r in rows)]
    unused = [heading for heading in filled if heading not in used.values()]
    doubt = "" if chosen else doubt_about_times(_columns(header, rows), used.get("time", ""))
    entries = [_entry(line, cells, header, used, unused) for line, cells in rows]
    return Manifest(entries, used, unused, table.sheet, doubt)


def columns_of(data: bytes) -> Columns:
    """For a person to choose from."""
    # With no heading that is known, the header is the first row that is more than a title.
    for is_header in (_names_a_file, lambda cells: sum(map(bool, cells)) > 1, any):
        if tables := find_in_file(data, is_header):
            return _columns(_distinct(tables[0].header), list(tables[0].rows))
    raise InputError("The manifest holds no table. Use a CSV or an .xlsx workbook.")


def _columns(header: list[str], rows: list[Cells]) -> Columns:
    return {heading: [cells[index] for _, cells in rows] for index, heading in enumerate(header)}


def _table(data: bytes, heading: str | None) -> Table:
    tables = find_in_file(data, (lambda cells: heading in _distinct(cells)) if heading else _names_a_file)
    if not tables:
        raise InputError('The manifest has no "file" column. Give it a header such as file,time,id,score.')
    if len(tables) > 1:
        names = " and ".join(f'"{table.sheet}"' for table in tables)
        raise InputError(f"The manifest's sheets {names} each list files. Save the one to use by itself.")
    return tables[0]


def _names_a_file(cells: list[str]) -> bool:
    return any(role_of(cell) == "file" for cell in cells)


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
    entry = Entry(cells["file"].replace("\\", "/"), id=cells["id"] or None, own_columns=own_columns)
    where = f"Line {line} of the manifest:"
    if any(row[len(header) :]):
        problem = f"{where} it has more cells than the header. Quote cells that hold the separator."
        return Entry(entry.file, problem=problem)
    try:
        if "file" in used and not entry.file:
            raise InputError("no file is named.")
        entry = replace(entry, time=_time(cells["time"]))
    except InputError as error:
        return replace(entry, problem=f"{where} {error}")
    # A label that cannot be used takes nothing from the clock itself.
    try:
        entry = replace(entry, score=_score(cells["score"]))
    except InputError as error:
        entry = replace(entry, notes=(f"{where} {error}",))
    try:
        return replace(entry, numerals=_numerals(cells["numerals"]))
    except InputError as error:
        return replace(entry, notes=(*entry.notes, f"{where} {error}"))


def _time(text: str) -> ClockTime | None:
    if _DAY_FRACTION.fullmatch(text):
        raise InputError(f'"{text}" may be a spreadsheet\'s fraction of a day. Write the time as in 11:10.')
    return ClockTime.parse(text) if text else None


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

"""A manifest: a CSV or workbook that lists files, with optional times, ids and known scores."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError
from cdt_core.io.tables import Table, find_in_file

# For each role, the headings that it may have, once they are cut down to lower-case letters.
_HEADINGS = {
    "file": r"(image|scan|clock)?(file|filename|filepath|path)|image|imagename|scan|scanname",
    "time": r"(target|asked|requested|instructed|clock|test)?time(asked|askedfor|requested|target|toset|todraw|set)?",
    "id": r"(patient|participant|subject|case|study|record)?id|patient|participant|subject|patientreference",
    "score": r"(known|true|rater|manual|expert|reference)?(cdt|clock)?(shulman)?score|shulman|rating",
    "numerals": r"numerals",
}
ROLES = tuple(_HEADINGS)
# What may stand in brackets after "time" without making it some other time, such as the visit's.
_STILL_THE_TIME = r"(hh?mm(ss)?|asked(for)?|target|requested|set|clock|h)?"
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
    """`used` has the heading of each role that has one."""

    entries: list[Entry]
    used: dict[str, str]
    unused: list[str]
    sheet: str = ""

    def describe(self) -> str:
        """Which column was used for what, and which were not."""
        roles = ", ".join(f'"{heading}" for the {role}' for role, heading in self.used.items())
        sentences = [f'Manifest, sheet "{self.sheet}": {roles}.' if self.sheet else f"Manifest: {roles}."]
        if self.unused:
            names = ", ".join(f'"{heading}"' for heading in self.unused)
            sentences.append(f"Not used, and only copied to the table of results: {names}.")
        if "time" not in self.used:
            sentences.append("No column gives the time asked for, so all clocks are scored against the one setting.")
        return " ".join(sentences)


def read_manifest(data: bytes, chosen: Mapping[str, str] | None = None) -> Manifest:
    """`chosen` gives the heading of each role. Without it they are recognised, and refused if that is ambiguous."""
    table = _table(data, chosen["file"] if chosen else None)
    header = _distinct(table.header)
    used = dict(chosen) if chosen else _recognised(header)
    rows = list(table.rows)
    if not rows:
        raise InputError("The manifest lists no files.")
    filled = [heading for index, heading in enumerate(header) if table.header[index] or any(r[index] for _, r in rows)]
    unused = [heading for heading in filled if heading not in used.values()]
    return Manifest([_entry(line, cells, header, used, unused) for line, cells in rows], used, unused, table.sheet)


def columns_of(data: bytes) -> tuple[list[str], dict[str, list[str]]]:
    """For a person to choose from: all the headings, and for each role those that may be it."""
    # With no heading that is known, the header is the first row that is more than a title.
    for is_header in (_names_a_file, lambda cells: sum(map(bool, cells)) > 1, any):
        if tables := find_in_file(data, is_header):
            header = _distinct(tables[0].header)
            return header, {role: _candidates(header, role) for role in ROLES}
    raise InputError("The manifest holds no table. Use a CSV or an .xlsx workbook.")


def is_certain(role: str, candidates: list[str]) -> bool:
    """Whether the role's one heading, or its lack of any, can be taken without asking."""
    return len(candidates) < 2 and not (role == "time" and any(map(_may_be_another_time, candidates)))


def _table(data: bytes, file_heading: str | None) -> Table:
    tables = find_in_file(data, (lambda cells: file_heading in _distinct(cells)) if file_heading else _names_a_file)
    if not tables:
        raise InputError('The manifest has no "file" column. Give it a header such as file,time,id,score.')
    if len(tables) > 1:
        names = " and ".join(f'"{table.sheet}"' for table in tables)
        raise InputError(f"The manifest's sheets {names} each list files. Save the one to use by itself.")
    return tables[0]


def _names_a_file(cells: list[str]) -> bool:
    return any(_role_of(cell) == "file" for cell in cells)


def _distinct(header: list[str]) -> list[str]:
    """A heading that is empty, or is there twice, is told by its column's number."""
    return [
        heading if heading and heading not in header[:index] else f"{heading} (column {index + 1})".strip()
        for index, heading in enumerate(header)
    ]


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())


def _role_of(heading: str) -> str | None:
    bare = _letters(re.sub(r"\(.*\)|\[.*\]", "", heading))
    return next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, bare)), None)


def _candidates(header: list[str], role: str) -> list[str]:
    found = [heading for heading in header if _role_of(heading) == role]
    if role not in ("file", "id"):
        return found
    # A plain "file" beside a "path", or an "id" beside a "subject", leaves no doubt. A "time" might.
    return [heading for heading in found if _letters(re.sub(r"\(.*\)", "", heading)) == role] or found


def _may_be_another_time(heading: str) -> bool:
    bracketed = re.search(r"[(\[](.*)[)\]]", heading)
    return bracketed is not None and not re.fullmatch(_STILL_THE_TIME, _letters(bracketed[1]))


def _recognised(header: list[str]) -> dict[str, str]:
    used = {}
    for role in ROLES:
        found = _candidates(header, role)
        if len(found) > 1:
            names = " and ".join(f'"{heading}"' for heading in found)
            raise InputError(f"The manifest's columns {names} could each be the {role}. Rename all but one.")
        if not is_certain(role, found):
            raise InputError(f'The manifest\'s "{found[0]}" may not be the time asked for. If it is, name it "time".')
        if found:
            used[role] = found[0]
    return used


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
        if not entry.file:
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

"""A manifest: a CSV that lists files, with optional times, ids and known scores."""

from contextlib import suppress
from dataclasses import dataclass

from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError
from cdt_core.io.tables import Row, decode, read_table

_COLUMNS = {
    "file": ("file", "filename", "filepath", "path"),
    "time": ("time",),
    "id": ("id",),
    "score": ("score",),
    "numerals": ("numerals",),
}
_NOT_KNOWN = ("", "?", "-", "na", "n/a", "#n/a", "nan", "null", "none")


@dataclass(frozen=True)
class Entry:
    """`file` has forward slashes. `problem` says why this row cannot be used; the other rows still can."""

    file: str
    time: ClockTime | None = None
    id: str | None = None
    score: int | None = None
    numerals: tuple[int, ...] | None = None
    problem: str | None = None


def read_manifest(data: bytes) -> list[Entry]:
    rows = read_table(decode(data) or "", _COLUMNS, {"file"})
    if rows is None:
        raise InputError('The manifest has no "file" column. Save it as CSV, with a header such as file,time,id,score.')
    entries = [_entry(row) for row in rows]
    if not entries:
        raise InputError("The manifest lists no files.")
    return entries


def _entry(row: Row) -> Entry:
    file, label = row.cells["file"].replace("\\", "/"), row.cells.get("id") or None
    time, score, numerals = (row.cells.get(name, "") for name in ("time", "score", "numerals"))
    try:
        if not file:
            raise InputError("no file is named.")
        return Entry(file, ClockTime.parse(time) if time else None, label, _score(score), _numerals(numerals))
    except InputError as error:
        return Entry(file, id=label, problem=f"Line {row.line} of the manifest: {error}")


def _score(text: str) -> int | None:
    if text.lower() in _NOT_KNOWN:
        return None
    with suppress(ValueError):
        if (score := float(text.replace(",", "."))) in range(7):
            return int(score)
    raise InputError(f'the score "{text}" is not a whole number from 0 to 6.')


def _numerals(text: str) -> tuple[int, ...] | None:
    if text.lower() in _NOT_KNOWN:
        return None
    if not all(word.isdecimal() for word in text.split()):
        raise InputError(f'the numerals "{text}" are not numbers parted by spaces.')
    return tuple(map(int, text.split()))

"""Writing results to a CSV as they come, and going on from an earlier run's."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from cdt_core.batch.columns import RELEASED
from cdt_core.batch.jobs import Job
from cdt_core.batch.results_csv import as_text, csv_bytes, csv_file, header_with, rows_of
from cdt_core.case.case import Settings
from cdt_core.case.json_lines import Line
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError
from cdt_core.files import write_atomically
from cdt_core.io.limits import CANNOT_BE_OPENED, NO_SUCH_FILE
from cdt_core.wording.verdict import limits_in_a_row

Row = dict[str, str]
# A file's name, id and time. A stored or unreadable result holds for any time, and has none here.
Key = tuple[str, str, str]


class ResumableCsv:
    """`to_do` are the jobs that the file lacks. `remarks` say what the user should know of it.

    Only a file that is byte for byte as we write it ever loses a row: a half-written one, or one for a file that
    was missing, and then only if that file is about to be scored again.
    """

    def __init__(self, path: Path, jobs: Sequence[Job], settings: Settings) -> None:
        self._path, self._settings = path, settings
        self._header = header_with(heading for job in jobs if job.entry for heading, _ in job.entry.own_columns)
        self._still_listed_as_missing: set[str] = set()
        self.to_do, self.had_unreadable = list(jobs), False
        self.remarks: list[str] = []
        if path.exists() and path.stat().st_size:
            self._resume(path.read_bytes())
        else:
            path.write_bytes(csv_file([self._header]))

    def add(self, lines: list[Line]) -> None:
        rows = rows_of(lines, self._header)
        if rows[0][0] not in self._still_listed_as_missing or not _may_pass(lines[0].get("error", "")):
            with self._path.open("ab") as file:
                file.write(csv_bytes(rows))

    def _resume(self, data: bytes) -> None:
        header, rows, last_line = self._parse(data)
        names = {_name_of(job) for job in self.to_do}
        finished = max((index + 1 for index, row in enumerate(rows) if _ends_a_file(row)), default=0)
        unfinished = {row["source"] for row in rows[finished:]}
        is_ours = data == _as_written(header, rows) + last_line and all(map(_has_our_booleans, rows))
        is_interrupted = len(unfinished) < 2 and unfinished <= names - {row["source"] for row in rows[:finished]}
        if last_line:
            is_interrupted &= any(_could_begin(last_line, name) for name in unfinished or names)
        self._check_settings(rows)
        self._check_columns(header)

        missing = {row["source"] for row in rows if _may_pass(row["error"])} & names
        if is_ours and is_interrupted:
            rows = [row for row in rows[:finished] if not (row["source"] in missing and _may_pass(row["error"]))]
            if (kept := _as_written(header, rows)) != data:
                write_atomically(self._path, kept)
        elif last_line:
            raise self._not_understood("its last line is not a whole row")
        else:
            self._still_listed_as_missing = missing
            rows = [row for row in rows if not _may_pass(row["error"])]
            if not data.endswith(b"\n"):
                with self._path.open("ab") as file:
                    file.write(b"\r\n")
        self.had_unreadable = any(row["status"] == "unreadable" for row in rows)
        self._skip_finished(Counter(_key_of(row) for row in rows if _ends_a_file(row)))

    def _parse(self, data: bytes) -> tuple[list[str], list[Row], bytes]:
        """The header, the whole rows, and whatever follows them on a last line with no end."""
        text = data.decode("utf-8-sig", "surrogateescape")
        try:
            header, *rows = [row for row in csv.reader(io.StringIO(text, newline="")) if row] or [[]]
        except csv.Error as error:
            raise self._not_understood(str(error)) from error
        if header[: len(RELEASED)] != [column.name for column in RELEASED]:
            raise self._not_understood("its columns are not those of a run's results, parted by commas")
        last_line = b""
        if rows and not text.endswith("\n"):
            whole = _as_written(header, [dict(zip(header, row, strict=False)) for row in rows[:-1]])
            if data.startswith(whole) and all(_has_our_booleans(dict(zip(header, r, strict=False))) for r in rows[:-1]):
                last_line = data[len(whole) :]
                rows.pop()
        if any(len(row) != len(header) for row in rows):
            raise self._not_understood("not every row has as many cells as the header")
        if any("\udc80" <= character <= "\udcff" for character in "".join(chain(*rows))):
            raise self._not_understood("it is no longer UTF-8")
        return header, [dict(zip(header, row, strict=True)) for row in rows], last_line

    def _not_understood(self, why: str) -> InputError:
        return InputError(f"{self._path} cannot be resumed, since {why}. It is unchanged. Choose another name.")

    def _check_settings(self, rows: list[Row]) -> None:
        settings = self._settings
        due = settings.scheme, settings.reader, limits_in_a_row(settings.limits.changes())
        found = {(row["scheme"], row["reader"], row.get("own_limits", "")) for row in rows if _is_from_a_scan(row)}
        if found - {due}:
            raise InputError(f"{self._path} holds results of another scheme, reader or limits. Choose another name.")

    def _check_columns(self, header: list[str]) -> None:
        if self._settings.limits.changes() and "own_limits" not in header:
            raise self._not_understood("it has no column in which to say that the limits are your own")
        if lacking := [name for name in self._header if name not in header]:
            self.remarks.append(
                f"{self._path} keeps its own columns, and so lacks {len(lacking)} that a new file would have, such as "
                f"{lacking[-1]}."
            )
        self._header = header

    def _skip_finished(self, finished: Counter[Key]) -> None:
        """Each finished file answers for one job."""
        jobs, self.to_do = self.to_do, []
        for job in jobs:
            name, id = _name_of(job), as_text(job.entry.id if job.entry else None)
            keys = [(name, id, str(job.time_or(self._settings.time))), (name, id, "")]
            # A spreadsheet saves the id 007 as 7.
            keys += [(name, id.lstrip("0"), time) for _, _, time in keys if id.isdecimal()]
            if key := next((key for key in keys if finished[key]), None):
                finished[key] -= 1
            else:
                self.to_do.append(job)
        if len(self.to_do) < len(jobs):
            done = len(jobs) - len(self.to_do)
            self.remarks.append(f"Resuming: {done} of {len(jobs)} files are already in {self._path}.")


def _as_written(header: list[str], rows: list[Row]) -> bytes:
    return csv_file([header, *(row.values() for row in rows)])


def _name_of(job: Job) -> str:
    return as_text(job.name).encode(errors="replace").decode()


def _could_begin(part: bytes, name: str) -> bool:
    start = csv_bytes([[name, ""]]).rstrip()
    return part.startswith(start) or start.startswith(part)


def _may_pass(error: str) -> bool:
    return error.startswith((NO_SUCH_FILE, CANNOT_BE_OPENED))


def _ends_a_file(row: Row) -> bool:
    return row["last_of_file"].lower() == "true"


def _has_our_booleans(row: Row) -> bool:
    return row.get("last_of_file") in ("True", "False")


def _is_from_a_scan(row: Row) -> bool:
    untouched = row["confirmed"].lower() == "false" and row["corrections"] == "0"
    return untouched and not row["source"].endswith(".cdt.json")


def _key_of(row: Row) -> Key:
    time = row["time"] if _is_from_a_scan(row) else ""
    with suppress(InputError):
        time = str(ClockTime.parse(time))  # a spreadsheet writes 08:20:00
    return row["source"], row["id"], time

"""Writing results to a CSV as they come, and going on from an earlier run's.

Each row has a `resume_key` of two hashes. The first is of the run's method: scheme, reader, limits, weights, scorers
and software. The second is of the file: its name, its bytes, its time and what the manifest says of it.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from cdt_core.batch.asked import Asked
from cdt_core.batch.columns import opinion_columns
from cdt_core.batch.jobs import Contents, Job
from cdt_core.batch.results import Scored, with_entry
from cdt_core.batch.results_csv import as_text, csv_bytes, csv_file, header_with, rows_of
from cdt_core.batch.saved_table import Row, SavedTable, read_table
from cdt_core.case import case_file
from cdt_core.case.case import Settings
from cdt_core.clock.opinion import SHORTCUT
from cdt_core.errors import InputError, UnreadableError
from cdt_core.files import write_atomically
from cdt_core.io.manifest import Entry
from cdt_core.resources import MODEL_NAMES, weights_hash
from cdt_core.version import VERSION
from cdt_core.wording.phrases import counted

_HASH_DIGITS = 16


class ResumableCsv:
    """`to_do` are the jobs for which the table has no result that still holds. `remarks` are for the user.

    A row that no longer holds is taken out, and only if its file is about to be scored again. If the table cannot be
    checked, or taking a row out could lose someone's edits, InputError is raised and nothing is changed.
    """

    def __init__(
        self, path: Path, jobs: Sequence[Job], asked: Asked, models: Path | None, guests: Mapping[str, str]
    ) -> None:
        """`guests` has the hash of each further scorer's weights, by its name."""
        self._path, self._time, self._is_time_given = path, asked.settings.time, asked.time is not None
        self._guests = list(guests)
        self._method = _method_hash(asked.settings, models, guests)
        self._header = header_with((heading for job in jobs for heading in _own_headings(job)), guests)
        self.to_do, self.had_failures = list(jobs), False
        self.remarks: list[str] = []
        if not path.exists() or not path.stat().st_size:
            path.write_bytes(csv_file([self._header]))
            return
        try:
            self._resume(path.read_bytes())
        except InputError as why:
            message = f"{path} cannot be resumed, since {why}. It is unchanged. Choose another name."
            raise InputError(message) from why

    def add(self, scored: Scored) -> None:
        """Append one file's rows."""
        key = self._key(scored.job, scored.contents)
        self._append(csv_bytes(rows_of([line | {"resume_key": key} for line in scored.lines], self._header)))

    def _append(self, data: bytes) -> None:
        with self._path.open("ab") as file:
            file.write(data)

    def _key(self, job: Job, contents: str) -> str:
        time = str(job.time_or(self._time))
        said = [_facts_of(entry) for entry in job.entries]
        return f"{self._method}_{_hash([job.name, contents, time, said])}"

    def _resume(self, data: bytes) -> None:
        table, jobs = read_table(data), self.to_do
        self._check_method(table)
        keys = self._keys_now(jobs, table)
        sources = set(map(_source_of, jobs))
        finished = Counter(row["resume_key"] for row in table.rows if row["last_of_file"].lower() == "true")
        holding = finished.keys() & set(keys)
        kept, outdated = [], []
        for row in table.rows:
            if row["source"] in sources and row["resume_key"] not in holding:
                outdated.append(row)
            else:
                kept.append(row)

        if table.torn_line and not (table.is_as_written and any(map(table.could_be_torn_from, sources))):
            raise InputError("its last line is not a whole row")
        if outdated and not (table.is_as_written and table.header == self._header):
            raise InputError(
                f"its row for {outdated[0]['source']} is out of date, and it has been saved again or has other columns"
            )
        self._check_time(outdated, jobs)
        self._header = table.header
        if outdated or table.torn_line:
            write_atomically(self._path, csv_file([table.header, *(row.values() for row in kept)]))
        elif not data.endswith(b"\n"):
            self._append(b"\r\n")

        # Each finished listing of a file answers for one job.
        self.to_do = []
        for job, key in zip(jobs, keys, strict=True):
            if finished[key]:
                finished[key] -= 1
            else:
                self.to_do.append(job)
        replaced = [row for row in outdated if row["resume_key"] in finished]
        self._report(len(jobs), kept, replaced, holding)

    def _check_method(self, table: SavedTable) -> None:
        if "resume_key" not in table.header or not all(row["resume_key"] for row in table.rows):
            raise InputError(
                "not every row has a resume_key by which to check its scan and weights. The tables of earlier "
                "releases and of the Cohort page have none"
            )
        if not all(row["resume_key"].startswith(self._method) for row in table.rows):
            raise InputError("it holds results of another scheme, reader, limits, weights or version of the software")
        if lacking := [name for name in self._header if name not in table.header]:
            raise InputError(f'it lacks the column "{lacking[0]}"')

    def _check_time(self, outdated: list[Row], jobs: list[Job]) -> None:
        """A `--time` that was forgotten must not turn right results into fails at the default time."""
        if self._is_time_given:
            return
        at_other_times = {row["source"]: row["time"] for row in outdated if row["time"] not in ("", str(self._time))}
        for job in jobs:
            time = at_other_times.get(_source_of(job))
            if time and not _has_its_own_time(job):
                raise InputError(f"{job.name} was scored against {time} in it, and this run gives no --time")

    def _keys_now(self, jobs: list[Job], table: SavedTable) -> list[str]:
        """Reads every file. One that is out of reach, as on a drive that is not mounted, must not cost its result."""
        with_a_result = {row["source"] for row in table.rows if row["status"] != "unreadable"}
        keys, causes, within_reach = [], {}, set()
        for job in jobs:
            contents = Contents(job)
            keys.append(self._key(job, contents.identity))
            if isinstance(contents.outcome, UnreadableError):
                causes[_source_of(job)] = contents.outcome
            else:
                within_reach.add(_source_of(job))
        for source, cause in causes.items():
            if source in with_a_result and source not in within_reach:
                raise InputError(f"its result for {source} cannot be checked ({cause})")
        return keys

    def _report(self, job_count: int, kept: list[Row], replaced: list[Row], holding: set[str]) -> None:
        for row in replaced:
            if row["status"] != "unreadable":
                self.remarks.append(
                    f"{row['source']} is scored again, since it, its time or its row in the manifest has changed. "
                    f"Its score was {row['score_1_is_best']}, for {row['time']}."
                )
        if done := job_count - len(self.to_do):
            self.remarks.append(f"Resuming: {done} of {job_count} files are already in {self._path}.")
        if unreadable := sum(row["status"] == "unreadable" for row in kept):
            self.had_failures = True
            self.remarks.append(f"{counted(unreadable, 'row there is', 'rows there are')} unreadable.")
        for guest in self._guests:
            column = opinion_columns(guest)["pass_probability"]
            if lacking := [row["source"] for row in kept if row["status"] != "unreadable" and not row[column]]:
                self.had_failures = True
                self.remarks.append(
                    f"{guest} has no answer on {counted(len(lacking), 'row')} there, such as {lacking[0]}."
                )
        if unnamed := [row["source"] for row in kept if row["resume_key"] not in holding]:
            self.remarks.append(
                f"{self._path} keeps {counted(len(unnamed), 'row')}, unchecked, for files that this run does not "
                f"name, such as {unnamed[0]}."
            )


def _has_its_own_time(job: Job) -> bool:
    """From the manifest, or stored in a case file."""
    if any(entry.time for entry in job.entries):
        return True
    try:
        return case_file.held_in(job.read()) is not None
    except UnreadableError:
        return False


def _own_headings(job: Job) -> list[str]:
    return [heading for entry in job.entries for heading, _ in entry.own_columns]


def _facts_of(entry: Entry) -> list[object]:
    """All of it that reaches the table."""
    return [with_entry({}, entry), entry.page, entry.clock, str(entry.time), entry.problem]


def _method_hash(settings: Settings, models: Path | None, guests: Mapping[str, str]) -> str:
    """Of all that can change a result besides the file and its time. The sketch networks score no clock."""
    weights = [weights_hash(name, models) for name in MODEL_NAMES if name not in ("sketch", SHORTCUT)]
    return _hash(
        [settings.scheme, settings.reader, settings.limits.changes(), weights, sorted(guests.items()), VERSION]
    )


def _hash(facts: list[object]) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:_HASH_DIGITS]


def _source_of(job: Job) -> str:
    """Its name as the table has it."""
    return as_text(job.name).encode(errors="replace").decode()

"""Many clocks held in memory for review. Each is kept as a case file, which is a tenth of its size when open."""

from collections import deque
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import PurePosixPath

from cdt_core.batch.jobs import Job, jobs_from_uploads, refused, scored_by_folder
from cdt_core.batch.results import line_of, score_job
from cdt_core.case import case_file
from cdt_core.case.case import Case, Origin, Settings, Unreadable
from cdt_core.case.json_lines import Line
from cdt_core.errors import InputError, UnreadableError
from cdt_core.io.archive import Member, members
from cdt_core.io.manifest import Entry, read_manifest
from cdt_core.reading.reader import Reader

MAX_COHORT_BYTES = 500 * 2**20
MAX_COHORT_CLOCKS = 5000
_TOO_MANY = "Use `cdt score FOLDER --csv OUT` for a larger cohort."


@dataclass(frozen=True)
class Row:
    """`first_line` is the result before any review, and `line` the result now."""

    file_number: int
    entry: Entry | None
    first_line: Line
    line: Line
    stored: bytes | None


def cohort_jobs(uploads: list[Member], manifest: bytes | None) -> tuple[list[Job], str]:
    """The jobs, and which of any manifest's columns was used for what.

    Zips are opened, and their sizes added up, before anything is unpacked. One may hold a manifest.csv or .xlsx.
    """
    files, damaged = [], []
    for upload in uploads:
        try:
            files += members(upload.read(), upload.name) if upload.name.lower().endswith(".zip") else [upload]
        except UnreadableError as error:
            damaged.append(refused(upload.name, str(error)))
    if (size := sum(file.size for file in files)) > MAX_COHORT_BYTES:
        raise InputError(
            f"The files come to {size // 2**20} MB; the limit is {MAX_COHORT_BYTES // 2**20} MB. {_TOO_MANY}"
        )
    packed = [file for file in files if PurePosixPath(file.name).name.lower() in ("manifest.csv", "manifest.xlsx")]
    if len(packed) > 1 and not manifest:
        raise InputError("There are several files named manifest. Upload the one to use as the manifest.")
    manifest = manifest or (packed[0].read() if packed else None)
    listing = read_manifest(manifest) if manifest else None
    jobs = jobs_from_uploads([file for file in files if file not in packed], listing.entries if listing else None)
    if len(jobs) > MAX_COHORT_CLOCKS:
        raise InputError(f"There are {len(jobs)} files; the limit is {MAX_COHORT_CLOCKS}. {_TOO_MANY}")
    if not jobs + damaged:
        raise InputError("The upload holds no files.")
    if listing:
        return [*jobs, *damaged], listing.describe()
    return [*map(scored_by_folder, jobs), *damaged], ""


class Cohort:
    """A row's identity is its index, which never changes. `revision` counts the changes to the rows."""

    def __init__(self, jobs: list[Job], settings: Settings, upload_bytes: int = 0, manifest_note: str = "") -> None:
        self.manifest_note = manifest_note
        self.waiting, self.total, self.settings = deque(jobs), len(jobs), settings
        self.rows: list[Row] = []
        self.revision = 0
        self._upload_bytes = upload_bytes

    @property
    def size_bytes(self) -> int:
        """Roughly what it holds in memory. The uploads go once the last is scored."""
        stored = sum(len(row.stored or b"") for row in self.rows)
        return stored + self._upload_bytes if self.waiting else stored

    @property
    def done(self) -> int:
        return self.total - len(self.waiting)

    def score_next(self, reader: Reader) -> None:
        job = self.waiting[0]
        rows: list[Row] = []
        for result in score_job(job, self.settings, reader):
            full = len(self.rows) + len(rows) >= MAX_COHORT_CLOCKS
            if full:
                result = Unreadable(result.origin, f"The cohort has reached {MAX_COHORT_CLOCKS} clocks. {_TOO_MANY}")
            line = line_of(job.entry, result)
            rows.append(
                Row(self.done, job.entry, line, line, case_file.dump(result) if isinstance(result, Case) else None)
            )
            if full:
                break
        self.rows += rows
        self.waiting.popleft()
        self.revision += 1

    def case(self, index: int) -> Case:
        row = self.rows[index]
        assert row.stored
        return replace(
            case_file.load(row.stored)[0], origin=Origin(row.line["source"], row.line["page"], row.line["clock"])
        )

    def revise(self, index: int, case: Case) -> None:
        """A row to which no manifest gave an id takes the patient reference that was typed for it."""
        row = self.rows[index]
        line = line_of(row.entry, case)
        line["id"] = line["id"] or case.visit.patient_reference or None
        self.rows[index] = replace(row, line=line, stored=case_file.dump(case))
        self.revision += 1

    def lines_by_file(self) -> list[list[Line]]:
        return [[row.line for row in rows] for rows in self._files()]

    def with_known_scores(self) -> list[tuple[Entry, list[Line]]]:
        """Empty unless some file has a known score."""
        files = [(rows[0].entry or Entry(""), [row.first_line for row in rows]) for rows in self._files()]
        return files if any(entry.score is not None for entry, _ in files) else []

    def _files(self) -> list[list[Row]]:
        return [list(rows) for _, rows in groupby(self.rows, lambda row: row.file_number)]

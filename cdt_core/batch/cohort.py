"""Many clocks held in memory for review. Each is kept as a case file, which is a tenth of its size when open."""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from cdt_core.batch.asked import Asked
from cdt_core.batch.cohort_upload import MAX_COHORT_CLOCKS, TOO_MANY
from cdt_core.batch.jobs import Job
from cdt_core.batch.results import Scored, score_job, unmet, with_entry, with_note
from cdt_core.case import case_file
from cdt_core.case.case import Case, Origin, Settings, Unreadable
from cdt_core.case.json_lines import Line
from cdt_core.clock.scale import Scale
from cdt_core.clock.statements import Doubt
from cdt_core.drawing.adjust import Adjustment
from cdt_core.io.manifest import Entry
from cdt_core.reading.reader import Reader

NOT_SCORED = "The run was stopped before this file."


@dataclass(frozen=True, eq=False)
class Result:
    """A clock's line, and its case file unless it is unreadable. The other fields are what the line lacks."""

    line: Line
    stored: bytes | None = None
    reference: str = ""
    override_reason: str | None = None
    review_reasons: tuple[Doubt, ...] = ()
    no_attempt: bool = False

    @classmethod
    def of(cls, result: Case | Unreadable, stored: bytes | None = None) -> "Result":
        if isinstance(result, Unreadable):
            return cls(result.to_dict())
        return cls(
            result.to_dict(),
            stored or case_file.dump(result),
            result.visit.patient_reference,
            result.sign_off.reason if result.sign_off and result.overridden else None,
            result.assessment.review_reasons if result.needs_review else (),
            result.reading.no_attempt,
        )

    @property
    def origin(self) -> Origin:
        return Origin(self.line["source"], self.line["page"], self.line["clock"])

    def case(self) -> Case | None:
        return replace(case_file.load(self.stored)[0], origin=self.origin) if self.stored else None


@dataclass(frozen=True)
class Row:
    """A clock of the job numbered `job`, as it was `first` scored and as it is `now`, after any review."""

    job: int
    first: Result
    now: Result
    adjustment: Adjustment = field(default_factory=Adjustment)

    @property
    def reviewed(self) -> bool:
        return self.now.stored != self.first.stored


@dataclass(eq=False)
class Cohort:
    """The first `done` of the jobs have rows. A row's identity is its index, which never changes.

    The jobs keep their files, so that any can be cropped. `scale` is that of the known scores, once the user has said
    it. `revision` counts the changes.
    """

    jobs: list[Job]
    settings: Settings
    upload_bytes: int = 0
    manifest_note: str = ""
    rows: list[Row] = field(default_factory=list)
    done: int = 0
    scale: Scale | None = None
    revision: int = 0
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def size_bytes(self) -> int:
        """Roughly what it holds in memory."""
        results = {result for row in self.rows for result in (row.first, row.now)}
        return self.upload_bytes + sum(len(result.stored or b"") for result in results)

    @property
    def waiting(self) -> int:
        return len(self.jobs) - self.done

    @property
    def has_known_scores(self) -> bool:
        return any(job.entry and job.entry.score is not None for job in self.jobs)

    def score_next(self, reader: Reader) -> None:
        rows: list[Row] = []
        for scored in score_job(self.jobs[self.done], self.settings, reader):
            full = len(self.rows) + len(rows) >= MAX_COHORT_CLOCKS
            if full:
                scored = Unreadable(scored.origin, f"The cohort has reached {MAX_COHORT_CLOCKS} clocks. {TOO_MANY}")
            result = Result.of(scored)
            rows.append(Row(self.done, result, result))
            if full:
                break
        self.rows += rows
        self.done += 1
        self.revision += 1

    def job_of(self, index: int) -> Job:
        return self.jobs[self.rows[index].job]

    def line(self, index: int) -> Line:
        """The row as it is now. One to which no manifest gave an id takes the reference that was typed for it."""
        first, now = self.rows[index].first, self.rows[index].now
        line = with_entry(now.line, self.job_of(index).entry)
        job, given = self.job_of(index), self.settings
        asked = Asked(given.time, given.scheme, given.reader, given.limits)
        # Settings that a reviewer changed are no case file's, and the row's label already tells of them.
        if unmet(asked, job, first.line):
            line = with_note(line, unmet(asked, job, now.line))
        if now.no_attempt:
            line["machine_score"] = first.line.get("machine_score")
        if line["id"] and now.reference not in ("", line["id"]):
            line["notes"] = [*line.get("notes", []), f"It is filed under {now.reference}, and not under its id."]
        return line | {"id": line["id"] or now.reference or None}

    def revise(self, index: int, case: Case, adjustment: Adjustment | None = None) -> None:
        row = self.rows[index]
        now = Result.of(replace(case, origin=row.first.origin))
        self.rows[index] = replace(row, now=now, adjustment=adjustment or row.adjustment)
        self.revision += 1

    def start_again(self, index: int) -> None:
        row = self.rows[index]
        self.rows[index] = Row(row.job, row.first, row.first)
        self.revision += 1

    def change_entry(self, job_number: int, entry: Entry) -> None:
        self.jobs[job_number] = replace(self.jobs[job_number], entry=entry)
        self.revision += 1

    def set_known_score(self, index: int, score: int | None) -> None:
        job = self.job_of(index)
        self.change_entry(self.rows[index].job, replace(job.entry or Entry(job.name), score=score))

    def lines_by_file(self) -> list[list[Line]]:
        """A file that a stopped run did not reach is there too, and says so."""
        files = [list(map(self.line, indices)) for _, indices in self._files()]
        for job in self.jobs[self.done :]:
            files.append([with_entry(Unreadable(Origin(job.name), NOT_SCORED).to_dict(), job.entry)])
        return files

    def first_results(self) -> list[tuple[Entry, list[Line]]]:
        """Each file before any review. A line's `row` is its index."""
        return [
            (job.entry or Entry(""), [self.rows[index].first.line | {"row": index} for index in indices])
            for job, indices in self._files()
        ]

    def first_readings(self) -> Iterator[Scored]:
        for job, indices in self._files():
            results = [self.rows[index].first for index in indices]
            readings = [case.reading if case else None for case in map(Result.case, results)]
            yield Scored(job, [result.line for result in results], readings)

    def _files(self) -> Iterator[tuple[Job, list[int]]]:
        for number, indices in groupby(range(len(self.rows)), lambda index: self.rows[index].job):
            yield self.jobs[number], list(indices)

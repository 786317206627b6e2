"""Many clocks held in memory for review. Each is kept as a case file, which is a tenth of its size when open."""

import uuid
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby

from cdt_core.batch.asked import Asked
from cdt_core.batch.cohort_upload import MAX_COHORT_CLOCKS, TOO_MANY
from cdt_core.batch.jobs import Job
from cdt_core.batch.places import entries_by_row, places_listed, with_score
from cdt_core.batch.results import Outcome, Stages, score_job, unmet, with_entry, with_note
from cdt_core.case import case_file
from cdt_core.case.case import Case, Origin, Settings, Unreadable
from cdt_core.case.json_lines import Line
from cdt_core.clock.opinion import NETWORK, Opinions
from cdt_core.clock.scale import Scale
from cdt_core.clock.statements import Doubt
from cdt_core.drawing.adjust import Adjustment
from cdt_core.io.manifest import Entry
from cdt_core.pipeline import with_guests
from cdt_core.reading.reader import Reader

NOT_SCORED = "The run was stopped before this file."


@dataclass(frozen=True, eq=False)
class Result:
    """A clock's line, and its case file unless it is unreadable. The other fields are what the line lacks."""

    line: Line
    stages: Stages
    stored: bytes | None = None
    reference: str = ""
    override_reason: str | None = None
    review_reasons: tuple[Doubt, ...] = ()
    no_attempt: bool = False
    # The opinions that the case file does not hold.
    guests: Opinions = field(default_factory=dict)

    @classmethod
    def of(cls, result: Case | Unreadable, stored: bytes | None = None) -> "Result":
        line = result.to_dict()
        stages = Stages.of(result, line)
        if isinstance(result, Unreadable):
            return cls(line, stages)
        return cls(
            line,
            stages,
            stored or case_file.dump(result),
            result.visit.patient_reference,
            result.sign_off.reason if result.sign_off and result.overridden else None,
            result.assessment.review_reasons if result.needs_review else (),
            result.reading.no_attempt,
            {name: opinion for name, opinion in result.opinions.items() if name != NETWORK},
        )

    @property
    def origin(self) -> Origin:
        return Origin(self.line["source"], self.line["page"], self.line["clock"])

    def case(self) -> Case | None:
        if not self.stored:
            return None
        return with_opinions(replace(case_file.load(self.stored)[0], origin=self.origin), self.guests)


def with_opinions(case: Case, guests: Opinions) -> Case:
    return replace(case, opinions={**case.opinions, **guests})


@dataclass(frozen=True)
class Row:
    """A clock of the job numbered `job`, as it was `first` scored and as it is `now`, after any review.

    `entry` is what is known of this one clock: its id, its known score and its labelled numerals.
    """

    job: int
    entry: Entry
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
        entries = [row.entry for row in self.rows]
        entries += [entry for job in self.jobs[self.done :] for entry in job.entries]
        return any(entry.score is not None for entry in entries)

    def score_next(self, reader: Reader) -> None:
        job = self.jobs[self.done]
        results: list[Result] = []
        for scored in score_job(job, self.settings, reader):
            full = len(self.rows) + len(results) >= MAX_COHORT_CLOCKS
            if full:
                scored = Unreadable(scored.origin, f"The cohort has reached {MAX_COHORT_CLOCKS} clocks. {TOO_MANY}")
            results.append(Result.of(scored))
            if full:
                break
        entries = entries_by_row(job, [result.origin for result in results])
        self.rows += [Row(self.done, entry, result, result) for entry, result in zip(entries, results, strict=True)]
        self.done += 1
        self.revision += 1

    def unseen_by(self, reader: Reader) -> list[int]:
        """The rows that lack the opinion of one of its guests, as those of a saved cohort may."""
        guests = {adviser.name for adviser in reader.advisers} - {NETWORK}
        drawn = [index for index, row in enumerate(self.rows) if row.first.stored and not row.first.no_attempt]
        return [index for index in drawn if not guests <= self.rows[index].first.guests.keys()]

    def consult(self, index: int, reader: Reader) -> None:
        """Add those opinions of its guests that a row lacks. One that it has is never replaced."""

        def consulted(result: Result) -> Result:
            case = result.case()
            return Result.of(with_opinions(with_guests(case, reader), result.guests), result.stored) if case else result

        row = self.rows[index]
        first = consulted(row.first)
        self.rows[index] = replace(row, first=first, now=consulted(row.now) if row.reviewed else first)
        self.revision += 1

    def saved_by_other_weights(self, weights: Mapping[str, str]) -> list[str]:
        """Of these networks, by name, those whose opinions here were given when their weights were others."""
        given = {(name, one.weights) for row in self.rows for name, one in row.first.guests.items() if one.weights}
        return sorted({name for name, then in given if weights.get(name, then) != then})

    def job_of(self, index: int) -> Job:
        """The row's file, with the row's own entry, and so with its time."""
        row = self.rows[index]
        return replace(self.jobs[row.job], entry=row.entry, parts=())

    def id_of(self, index: int) -> str | None:
        """A row to which no manifest gave an id takes the reference that was typed for it."""
        row = self.rows[index]
        return row.entry.id or row.now.reference or None

    def line(self, index: int) -> Line:
        """The row as it is now."""
        row, given = self.rows[index], self.settings
        first, now = row.first, row.now
        line = with_entry(now.line, row.entry)
        asked = Asked(given.time, given.scheme, given.reader, given.limits)
        # Settings that a reviewer changed are no case file's, and the row's label already tells of them.
        if unmet(asked, row.entry, first.line):
            line = with_note(line, unmet(asked, row.entry, now.line))
        if now.no_attempt:
            line["machine_score"] = first.line.get("machine_score")
        if line["id"] and now.reference not in ("", line["id"]):
            line["notes"] = [*line.get("notes", []), f"It is filed under {now.reference}, and not under its id."]
        return line | {"id": self.id_of(index)}

    def revise(self, index: int, case: Case, adjustment: Adjustment | None = None) -> None:
        row = self.rows[index]
        # A column must not mix two networks that have had one name.
        kept = {
            name: one for name, one in row.first.guests.items() if case.opinions.get(name, one).weights != one.weights
        }
        now = Result.of(with_opinions(replace(case, origin=row.first.origin), kept))
        self.rows[index] = replace(row, now=now, adjustment=adjustment or row.adjustment)
        self.revision += 1

    def start_again(self, index: int) -> None:
        row = self.rows[index]
        self.rows[index] = Row(row.job, row.entry, row.first, row.first)
        self.revision += 1

    def change_entry(self, index: int, entry: Entry) -> None:
        self.rows[index] = replace(self.rows[index], entry=entry)
        self.revision += 1

    def set_known_score(self, index: int, score: int | None) -> None:
        """For this clock alone."""
        self.change_entry(index, with_score(self.rows[index].entry, score))

    def lines_by_file(self) -> list[list[Line]]:
        """A file that a stopped run did not reach is there too, and says so."""
        files = [list(map(self.line, indices)) for indices in self._files()]
        for job in self.jobs[self.done :]:
            origins, lines = places_listed(job), []
            for origin, entry in zip(origins, entries_by_row(job, origins), strict=True):
                lines.append(with_entry(Unreadable(origin, NOT_SCORED).to_dict(), entry))
            files.append(lines)
        return files

    def outcome(self, index: int) -> Outcome:
        """The machine's part is from the first result, which no crop or setting has changed. Its `row` is the index."""
        row = self.rows[index]
        return Outcome(row.entry, replace(row.now.stages, machine=row.first.stages.machine | {"row": index}))

    def outcomes(self) -> list[list[Outcome]]:
        """File by file."""
        return [list(map(self.outcome, indices)) for indices in self._files()]

    def outcomes_with_readings(self) -> list[list[Outcome]]:
        """Slower, since every case file is opened."""

        def with_reading(index: int) -> Outcome:
            case = self.rows[index].first.case()
            return replace(self.outcome(index), reading=case.machine_reading if case else None)

        return [list(map(with_reading, indices)) for indices in self._files()]

    def _files(self) -> Iterator[list[int]]:
        for _, indices in groupby(range(len(self.rows)), lambda index: self.rows[index].job):
            yield list(indices)

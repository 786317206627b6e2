"""One job's results."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from cdt_core.batch.asked import Asked
from cdt_core.batch.jobs import Job
from cdt_core.batch.places import as_listed, notes_on
from cdt_core.case.case import Case, Origin, Settings, Unreadable
from cdt_core.case.json_lines import Line
from cdt_core.clock.reading import Reading
from cdt_core.errors import InputError
from cdt_core.io.manifest import Entry
from cdt_core.pipeline import score_source
from cdt_core.reading.reader import Reader

_NOT_THE_MACHINES = "A clinician recorded that no attempt was made. The machine gave no score."


@dataclass(frozen=True)
class Stages:
    """One clock's scores, kept apart by who gave them.

    `machine` is its line before a person touched it. `corrected` is the rules' score after any corrections, and
    `signed` the clinician's.
    """

    machine: Line
    corrected: int | None = None
    signed: int | None = None

    @classmethod
    def of(cls, result: Case | Unreadable, line: Line) -> "Stages":
        """`line` is the result's. Only a case file, or a row in review, has more than the machine's part."""
        if isinstance(result, Unreadable):
            return cls(line)
        if result.machine_reading.no_attempt:
            line = Unreadable(result.origin, _NOT_THE_MACHINES).to_dict()
        elif result.is_reviewed or result.sign_off:
            untouched = replace(result, corrections=(), judgements=(), sign_off=None)
            line = replace(untouched, assessment=result.machine_assessment).to_dict()
        return cls(line, result.assessment.score, result.sign_off.score if result.sign_off else None)


@dataclass(frozen=True)
class Outcome:
    """What is known of one clock, beside what it was given. `reading` is the machine's, where limits may be fitted."""

    entry: Entry
    stages: Stages
    reading: Reading | None = None


class Scored(NamedTuple):
    """A file's results. `outcomes` has one for each of `lines`.

    `contents` identifies what was read, where a table of results may need it.
    """

    job: Job
    lines: list[Line]
    outcomes: list[Outcome]
    contents: str = ""


def score_job(job: Job, settings: Settings, reader: Reader) -> Iterator[Case | Unreadable]:
    """A result for each clock of the file, and for each that the manifest lists and the file lacks."""
    return as_listed(job, _results(job, settings, reader))


def _results(job: Job, settings: Settings, reader: Reader) -> Iterator[Case | Unreadable]:
    """A fault on one file becomes that file's result. A fault in the settings or weights is raised."""
    settings = replace(settings, time=job.time_or(settings.time))
    try:
        yield from score_source(job.name, job.read, settings, reader)
    except InputError:
        raise
    except Exception as error:
        yield Unreadable(Origin(job.name), f"Reading failed unexpectedly ({type(error).__name__}). Please report this.")


def unmet(asked: Asked, entry: Entry, line: Line) -> str:
    """A sentence if the result is a stored one, whose settings are not those given by the user or a manifest."""
    if entry.time:
        asked = replace(asked, time=entry.time)
    return asked.unmet_by(line)


def unmet_in(results: Iterable[Scored], asked: Asked) -> list[str]:
    """Each such sentence once for its file, with the file's name."""
    sentences = []
    for one in results:
        for line, outcome in zip(one.lines, one.outcomes, strict=True):
            if sentence := unmet(asked, outcome.entry, line):
                sentences.append(f"{one.job.name}: {sentence}")
    return list(dict.fromkeys(sentences))


def with_note(line: Line, note: str) -> Line:
    """An empty note adds nothing."""
    return line | {"notes": [*line["notes"], note]} if note else line


def with_entry(line: Line, entry: Entry) -> Line:
    """The result, with what is known of its clock."""
    if notes := notes_on(entry):
        line = line | {"notes": [*line.get("notes", []), *notes]}
    known = {"id": entry.id, "known_score": entry.score, "known_score_shared": entry.shared and entry.score is not None}
    return line | known | {"manifest": dict(entry.own_columns)}

"""One job's results."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from cdt_core.batch.asked import Asked
from cdt_core.batch.jobs import Job
from cdt_core.case.case import Case, Origin, Settings, Unreadable
from cdt_core.case.json_lines import Line
from cdt_core.clock.reading import Reading
from cdt_core.errors import InputError
from cdt_core.io.manifest import Entry
from cdt_core.pipeline import score_source
from cdt_core.reading.reader import Reader


class Scored(NamedTuple):
    """A file's results. `readings` has one for each of `lines`, or None where it is unreadable.

    `contents` identifies what was read, where a table of results may need it.
    """

    job: Job
    lines: list[Line]
    readings: list[Reading | None]
    contents: str = ""


def score_job(job: Job, settings: Settings, reader: Reader) -> Iterator[Case | Unreadable]:
    """A fault on one file becomes that file's result. A fault in the settings or weights is raised."""
    settings = replace(settings, time=job.time_or(settings.time))
    try:
        yield from score_source(job.name, job.read, settings, reader)
    except InputError:
        raise
    except Exception as error:
        yield Unreadable(Origin(job.name), f"Reading failed unexpectedly ({type(error).__name__}). Please report this.")


def unmet(asked: Asked, job: Job, line: Line) -> str:
    """A sentence if the job's result is a stored one, whose settings are not those given by the user or a manifest."""
    if job.entry and job.entry.time:
        asked = replace(asked, time=job.entry.time)
    return asked.unmet_by(line)


def unmet_in(results: Iterable[Scored], asked: Asked) -> list[str]:
    """Each such sentence once for its file, with the file's name."""
    sentences = []
    for one in results:
        for line in one.lines:
            if sentence := unmet(asked, one.job, line):
                sentences.append(f"{one.job.name}: {sentence}")
    return list(dict.fromkeys(sentences))


def with_note(line: Line, note: str) -> Line:
    """An empty note adds nothing."""
    return line | {"notes": [*line["notes"], note]} if note else line


def with_entry(line: Line, entry: Entry | None) -> Line:
    """The result, with what the manifest says of its file."""
    entry = entry or Entry("")
    if entry.notes:
        line = line | {"notes": [*line.get("notes", []), *entry.notes]}
    return line | {"id": entry.id, "known_score": entry.score, "manifest": dict(entry.own_columns)}

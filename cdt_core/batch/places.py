"""Giving each clock of a file what the manifest, or the folder's name, says of that clock."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cdt_core.batch.jobs import Job
from cdt_core.case.case import Case, Origin, Unreadable
from cdt_core.io.manifest import Entry

NOT_LISTED = "The manifest lists other clocks of this file, but not this one."
SHARED = "Its known score was given for several clocks at once, so it does not count. Give each clock its own."


def as_listed(job: Job, results: Iterable[Case | Unreadable]) -> Iterator[Case | Unreadable]:
    """The file's results, each for its own row's time, and then one for each row whose clock is not there."""
    met: set[Entry | None] = set()
    errors_by_page = {}
    for result in results:
        part = _part_for(job, result.origin)
        met.add(part)
        if isinstance(result, Unreadable):
            errors_by_page[result.origin.page] = result.error
        yield _for_its_row(job, part, result) if job.parts else result
    for part in job.parts:
        if part not in met:
            origin = _origin_of(job, part)
            cause = errors_by_page.get(origin.page) or _not_found(part, errors_by_page.get(1))
            yield Unreadable(origin, part.problem or cause)


def _not_found(part: Entry, error_of_the_first_page: str | None) -> str:
    """A file that cannot be opened at all has its error on its first page."""
    sentence = f"Line {part.line} of the manifest names {place_in_words(part)}, which was not found in this file."
    return f"{sentence} {error_of_the_first_page or 'If that column means something else, rename it.'}"


def _for_its_row(job: Job, part: Entry | None, result: Case | Unreadable) -> Case | Unreadable:
    if part and part.problem:
        return Unreadable(result.origin, part.problem)
    # Only what a reader has just read has evidence. A case file's stored result stands.
    if isinstance(result, Unreadable) or result.evidence is None:
        return result
    times = {part.time} if part else {other.time for other in job.parts}
    if len(times) > 1:
        return Unreadable(result.origin, f"{NOT_LISTED} Their times differ, so its own is not known.")
    time = times.pop()
    if time is None or time == result.settings.time:
        return result
    return result.rescored(replace(result.settings, time=time))


def places_listed(job: Job) -> list[Origin]:
    """Where the clocks of a file that has not been read are said to be."""
    return [_origin_of(job, part) for part in job.parts] or [Origin(job.name)]


def entries_by_row(job: Job, origins: list[Origin]) -> list[Entry]:
    """One for each of the file's clocks. An id may be that of several, but a score that is counts for none."""
    whole = job.entry or Entry(job.name)
    parts = [_part_for(job, origin) for origin in origins]
    clocks_covered = Counter(parts)
    entries = []
    for part in parts:
        if part is None:
            entry = replace(whole, notes=(*whole.notes, NOT_LISTED)) if job.parts else whole
            is_shared = len(origins) > 1
        else:
            entry = replace(part, notes=(*part.notes, *whole.notes), folder_score=whole.folder_score)
            is_shared = clocks_covered[part] > 1
            if part.score is None and whole.score is not None:
                entry, is_shared = replace(entry, score=whole.score), len(origins) > 1
        is_labelled = entry.score is not None or entry.numerals is not None
        entries.append(replace(entry, shared=entry.shared or (is_shared and is_labelled)))
    return entries


def with_score(entry: Entry, score: int | None) -> Entry:
    """With a known score for this clock alone. Numerals that were given for several clocks do not become its own."""
    if entry.shared and entry.numerals:
        note = f"The numerals {' '.join(map(str, entry.numerals))} were given for several clocks, and are not used."
        entry = replace(entry, numerals=None, notes=(*entry.notes, note))
    return replace(entry, score=score, shared=False)


def notes_on(entry: Entry) -> list[str]:
    """All that a row says of what is known of its clock."""
    notes = list(entry.notes)
    if entry.shared and entry.score is not None:
        notes.append(SHARED)
    if conflict := folder_conflict(entry):
        notes.append(conflict)
    return notes


def folder_conflict(entry: Entry) -> str:
    """A sentence if the known score is not what the folder's name says."""
    if entry.score is None or entry.folder_score in (None, entry.score):
        return ""
    return f"Its folder is named {entry.folder_score}, but it was given the known score {entry.score}, which is used."


def place_in_words(entry: Entry) -> str:
    """Such as "page 2, clock 1". Empty for a whole file."""
    numbers = {"page": entry.page, "clock": entry.clock}
    return ", ".join(f"{name} {number}" for name, number in numbers.items() if number)


def _part_for(job: Job, origin: Origin) -> Entry | None:
    return next((part for part in job.parts if part.covers(origin.page, origin.clock)), None)


def _origin_of(job: Job, part: Entry) -> Origin:
    return Origin(job.name, part.page or 1, part.clock or 1)

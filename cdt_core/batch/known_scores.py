"""Giving a cohort known scores from a manifest, after it has been scored."""

from collections import defaultdict
from dataclasses import replace

from cdt_core.batch.cohort import Cohort
from cdt_core.batch.jobs import Job, jobs_from_uploads
from cdt_core.errors import InputError, UnreadableError
from cdt_core.io.archive import Member
from cdt_core.io.manifest import Entry, Manifest
from cdt_core.wording.phrases import counted


def add_known_scores(cohort: Cohort, manifest: Manifest) -> tuple[str, list[str]]:
    """What was done, and a sentence on each row that was not used. An empty cell leaves an earlier score standing.

    A row is never used for a clock that has another id or time, since it may be another patient's or another test's.
    """
    if "score" not in manifest.used:
        raise InputError("Choose the column that holds the known scores.")
    numbers_by_name = defaultdict(list)
    for number, job in enumerate(cohort.jobs):
        numbers_by_name[job.name].append(number)
    offered: dict[int, list[Entry]] = defaultdict(list)
    rows, problems = (manifest.entries, []) if "file" in manifest.used else _with_files(cohort, manifest.entries)
    for match in jobs_from_uploads(list(map(_as_uploaded, numbers_by_name)), rows):
        if match.entry is None:
            continue
        try:
            match.read()
            for number in _the_same_test(cohort, numbers_by_name[match.name], match.entry):
                offered[number].append(match.entry)
        except UnreadableError as error:
            problems.append(f"{match.entry.file or 'A row'} was not used. {error}")
        if match.entry.score is None:
            problems += match.entry.notes

    added = replaced = unchanged = 0
    for number, entries in offered.items():
        job, scores = cohort.jobs[number], {entry.score for entry in entries} - {None}
        if len(scores) > 1:
            problems.append(f"{job.name} was not used. It is listed with different scores.")
            continue
        old = job.entry or Entry(job.name)
        added += bool(scores) and old.score is None
        unchanged += old.score in scores
        replaced += bool(scores) and old.score not in (None, *scores)
        cohort.change_entry(number, _merged(old, entries))
    without = sum(not job.entry or job.entry.score is None for job in cohort.jobs)
    kept = len(cohort.jobs) - without - added - replaced - unchanged
    if added or replaced:
        cohort.manifest_note += f' Known scores were later taken from a column "{manifest.used["score"]}".'
    outcome = (
        f"{counted(added, 'known score')} added, {replaced} replaced and {unchanged} unchanged. "
        f"{counted(kept, 'file keeps', 'files keep')} an earlier score, and {counted(without, 'has', 'have')} none."
    )
    return outcome, problems


def _with_files(cohort: Cohort, entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """The entries whose id is that of one file alone, each with that file, and a sentence on every other."""
    names_by_id = defaultdict(set)
    for job in cohort.jobs:
        if job.entry and job.entry.id:
            names_by_id[job.entry.id.casefold()].add(job.name)
    found, problems = [], []
    for entry in entries:
        names = names_by_id[(entry.id or "").casefold()]
        if len(names) == 1:
            found.append(replace(entry, file=min(names)))
        else:
            cause = entry.problem or ("Several files have that id." if names else "No file has that id.")
            problems.append(f'The row with the id "{entry.id or ""}" was not used. {cause}')
    return found, problems


def _as_uploaded(path: str) -> Member:
    """Enough of the file to match a manifest's row to it."""
    end_of_zip = path.lower().find(".zip/")
    if end_of_zip < 0:
        return Member(path, 0, bytes)
    slash = end_of_zip + len(".zip")
    return Member(path[slash + 1 :], 0, bytes, path[:slash])


def _the_same_test(cohort: Cohort, numbers: list[int], entry: Entry) -> list[int]:
    """Of the jobs of one file, those that the entry describes."""

    def difference(job: Job) -> str:
        time, id = job.time_or(cohort.settings.time), job.entry.id if job.entry else None
        if entry.id and id and entry.id.casefold() != id.casefold():
            return f'Its id is "{entry.id}", and the cohort has "{id}".'
        if entry.time not in (None, time):
            return f"Its time is {entry.time}, and it was scored against {time}. Score a new cohort with this manifest."
        return ""

    same = [number for number in numbers if not difference(cohort.jobs[number])]
    if not same:
        raise UnreadableError(difference(cohort.jobs[numbers[0]]))
    return same


def _merged(old: Entry, entries: list[Entry]) -> Entry:
    for new in entries:
        columns = dict(old.own_columns) | dict(new.own_columns)
        old = replace(
            old,
            id=old.id or new.id,
            score=old.score if new.score is None else new.score,
            numerals=new.numerals or old.numerals,
            own_columns=tuple(columns.items()),
        )
    return old

"""Turning paths, folders, zips and manifests into a list of files to score."""

import hashlib
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import NoReturn

from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError, UnreadableError
from cdt_core.io.archive import Member, is_clutter, members, without_number
from cdt_core.io.limits import read_file
from cdt_core.io.manifest import Entry, Manifest, read_manifest

NOT_LISTED = "The manifest does not list this file, or no row could be matched to it."
DISPUTED = "Rows with different paths lead to this one file."
_FROM_ANOTHER_COMPUTER = re.compile(r"[A-Za-z]:/|//")


@dataclass(frozen=True, slots=True)
class Job:
    """`read` may raise UnreadableError. `entry` has what a manifest or a folder's name says of the whole file.

    `parts` are the manifest's rows about single pages or clocks of it. No two are about the same clock.

    `held_back` reads a file that is there but was refused, so that a person can still look at it and score it.
    """

    name: str
    read: Callable[[], bytes]
    entry: Entry | None = None
    held_back: Callable[[], bytes] | None = None
    parts: tuple[Entry, ...] = ()

    @property
    def entries(self) -> tuple[Entry, ...]:
        """All that is said of it."""
        return (self.entry, *self.parts) if self.entry else self.parts

    def time_or(self, default: ClockTime) -> ClockTime:
        return self.entry.time if self.entry and self.entry.time else default


class Contents:
    """A job's bytes, or the reason for their lack, read once and in a form that can be sent to another process."""

    def __init__(self, job: Job) -> None:
        self.outcome: bytes | UnreadableError
        try:
            self.outcome = job.read()
        except UnreadableError as error:
            self.outcome = error

    def __call__(self) -> bytes:
        if isinstance(self.outcome, UnreadableError):
            raise self.outcome
        return self.outcome

    @property
    def identity(self) -> str:
        """The same for the same bytes, or for the same reason."""
        if isinstance(self.outcome, UnreadableError):
            return str(self.outcome)
        return hashlib.sha256(self.outcome).hexdigest()


def refused(name: str, reason: str, entry: Entry | None = None, held_back: Callable[[], bytes] | None = None) -> Job:
    def read() -> NoReturn:
        raise UnreadableError(reason)

    return Job(name, read, entry, held_back)


def jobs_from_paths(paths: Iterable[Path], skip: Iterable[Path] = ()) -> Iterator[Job]:
    """`skip` are files to leave out of folders, such as the run's own output."""
    skipped = {path.resolve() for path in skip}
    for path in paths:
        if os.path.isdir(path):
            yield from _jobs_in_folder(path, skipped, within=()) or [refused(str(path), "The folder holds no files.")]
        elif path.suffix.lower() == ".zip":
            try:
                inside = members(read_file(path), str(path))
                yield from (Job(member.path, member.read) for member in inside)
            except UnreadableError as error:
                yield refused(str(path), str(error))
        else:
            yield Job(str(path), partial(read_file, path))


def _jobs_in_folder(folder: Path, skipped: set[Path], within: tuple[Path, ...]) -> list[Job]:
    """`within` are the folders that led here, to which a link may lead back."""
    if folder.resolve() in within:
        return []
    try:
        paths = sorted(path for path in folder.iterdir() if not is_clutter(Path(path.name)))
    except OSError as error:
        return [refused(str(folder), f"The folder cannot be opened: {str(error.strerror).lower()}.")]
    jobs = []
    for path in paths:
        if os.path.isdir(path):
            jobs += _jobs_in_folder(path, skipped, (*within, folder.resolve()))
        elif Path(os.path.realpath(path)) not in skipped and (os.path.isfile(path) or not os.path.exists(path)):
            jobs += jobs_from_paths([path])
    return jobs


def open_manifest(path: Path, time_column: str | None = None, sheet: str | None = None) -> Manifest:
    """`time_column` is the user's word on which column holds the time asked for, and `sheet` on the sheet."""
    try:
        return read_manifest(read_file(path), time_column=time_column, sheet=sheet)
    except UnreadableError as error:
        raise InputError(f"The manifest {path} cannot be read. {error}") from error


def jobs_from_manifest(manifest: Manifest, folder: Path, time_for_blanks: ClockTime | None = None) -> list[Job]:
    """Its rows name files relative to `folder`."""

    @cache
    def listing(parent: Path) -> list[str]:
        try:
            return os.listdir(parent)
        except (OSError, ValueError):
            return []

    def on_disk(name: str) -> Path | None:
        path = folder
        for part in PurePosixPath(name).parts:
            if not os.path.exists(path / part):
                alike = [other for other in listing(path) if _folded(other) == _folded(part)]
                if len(alike) != 1:
                    return None
                part = alike[0]
            path /= part
        return path if os.path.isfile(path) else None

    def find(file: str) -> Job:
        tails = _tails(file) if _FROM_ANOTHER_COMPUTER.match(file) else [file]
        found = next(filter(None, map(on_disk, tails)), folder / file)
        return Job(str(found), partial(read_file, found))

    jobs = _match(manifest.entries_to_score(time_for_blanks), find)
    # The folder that the manifest itself lies in says nothing of a score.
    return [job if Path(job.name).parent == folder else scored_by_folder(job) for job in jobs]


def jobs_from_uploads(files: list[Member], entries: list[Entry] | None) -> list[Job]:
    """With a manifest, its rows, each matched to the one upload whose path ends as the row's does.

    An upload that no row lists is refused, since its time is not known.
    """
    if entries is None:
        return [Job(file.path, file.read) for file in files]
    jobs = _match(entries, finder_among(files))
    listed = {job.name for job in jobs}
    return jobs + [refused(file.path, NOT_LISTED, held_back=file.read) for file in files if file.path not in listed]


def finder_among(files: list[Member]) -> Callable[[str], Job]:
    """A function from a row's file to the one upload that it names, or to a job that says why there is none."""
    by_tail: dict[str, list[Member]] = {}
    numbered: dict[str, list[str]] = {}
    for file in files:
        if (plain := without_number(file.name)) != file.name:
            numbered.setdefault(PurePosixPath(_folded(plain)).name, []).append(file.path)
        for tail in _tails(_folded(file.path)):
            by_tail.setdefault(tail, []).append(file)

    def find(name: str) -> Job:
        # A row and an upload may differ in how much of the path they give, but not in a folder that both give.
        own, *shorter = _tails(_folded(name))
        matches = by_tail.get(own, [])
        for tail in shorter:
            matches = matches or [one for one in by_tail.get(tail, []) if tail in map(_folded, (one.name, one.path))]
        if len(matches) > 1:
            # Letter case decides only between uploads that differ in nothing else.
            matches = [one for one in matches if PurePosixPath(one.name).name == PurePosixPath(name).name] or matches
        if len(matches) == 1:
            return Job(matches[0].path, matches[0].read)
        if matches:
            return refused(name, "Several uploads have this name.")
        if namesakes := numbered.get(PurePosixPath(own).name):
            return refused(name, f"No upload has just this name. Say which is meant: {' or '.join(namesakes)}.")
        elsewhere = by_tail.get(PurePosixPath(own).name)
        hint = f" {elsewhere[0].path} is in another folder." if elsewhere else ""
        return refused(name, f"No upload has this name.{hint}")

    return find


def _folded(name: str) -> str:
    """Windows ignores letter case, and macOS may store an accent apart from its letter."""
    return unicodedata.normalize("NFC", name).casefold()


def scored_by_folder(job: Job) -> Job:
    """A file directly in a folder named 0 to 6 has that score, unless a manifest gives another."""
    folder = PurePosixPath(job.name.replace("\\", "/")).parent.name
    if not re.fullmatch("[0-6]", folder):
        return job
    entry = job.entry or Entry(job.name)
    score = int(folder) if entry.score is None else entry.score
    return replace(job, entry=replace(entry, score=score, folder_score=int(folder)))


def _tails(path: str) -> list[str]:
    parts = PurePosixPath(path).parts
    return [str(PurePosixPath(*parts[start:])) for start in range(len(parts))] or [path]


def found_for(entries: list[Entry], find: Callable[[str], Job]) -> tuple[dict[str, Job], set[str]]:
    """Each row's file by the name in the row, and the names of the files to which several paths lead."""
    found = {entry.file: find(entry.file) for entry in entries}
    claims = Counter(name for name, _ in {(job.name, PurePosixPath(_folded(file))) for file, job in found.items()})
    return found, {name for name, count in claims.items() if count > 1}


def _match(entries: list[Entry], find: Callable[[str], Job]) -> list[Job]:
    """A job for each row about a whole file, and one for all the rows about a file's pages and clocks."""
    found, disputed = found_for(entries, find)
    listings = Counter((found[entry.file].name, entry.time, entry.page, entry.clock) for entry in entries)
    jobs: list[Job] = []
    numbers_with_parts: dict[str, list[int]] = {}
    for entry in entries:
        job = found[entry.file]
        if listings[job.name, entry.time, entry.page, entry.clock] > 1:
            entry = replace(entry, notes=(*entry.notes, "The manifest lists this file more than once."))
        if job.name in disputed:
            # It may be another patient's, so it is not even held back.
            jobs.append(refused(job.name, entry.problem or DISPUTED, entry))
        elif entry.names_a_place:
            _add_part(jobs, numbers_with_parts.setdefault(job.name, []), job, entry)
        elif entry.problem:
            jobs.append(refused(job.name, entry.problem, entry, job.read))
        else:
            jobs.append(replace(job, entry=entry))
    return jobs


def _add_part(jobs: list[Job], numbers: list[int], file: Job, part: Entry) -> None:
    """To the first job among the file's `numbers` that has nothing on that clock, or else to a new one."""
    for number in numbers:
        job = jobs[number]
        if not any(other.covers(part.page, part.clock) for other in job.parts):
            jobs[number] = replace(job, parts=(*job.parts, part))
            return
    numbers.append(len(jobs))
    jobs.append(replace(file, parts=(part,)))

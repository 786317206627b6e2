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
from cdt_core.io.archive import Member, is_clutter, members
from cdt_core.io.limits import read_file
from cdt_core.io.manifest import Entry, Manifest, read_manifest

NOT_LISTED = "The manifest does not list this file, or no row could be matched to it."
_FROM_ANOTHER_COMPUTER = re.compile(r"[A-Za-z]:/|//")


@dataclass(frozen=True, slots=True)
class Job:
    """`read` may raise UnreadableError. `entry` has what a manifest or a folder's name says of the file.

    `held_back` reads a file that is there but was refused, so that a person can still look at it and score it.
    """

    name: str
    read: Callable[[], bytes]
    entry: Entry | None = None
    held_back: Callable[[], bytes] | None = None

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


def open_manifest(path: Path, time_column: str | None = None) -> Manifest:
    """`time_column` is the user's word on which column holds the time asked for."""
    try:
        return read_manifest(read_file(path), time_column=time_column)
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

    return _match(manifest.entries_to_score(time_for_blanks), find)


def jobs_from_uploads(files: list[Member], entries: list[Entry] | None) -> list[Job]:
    """With a manifest, its rows, each matched to the one upload whose path ends as the row's does.

    An upload that no row lists is refused, since its time is not known.
    """
    if entries is None:
        return [Job(file.path, file.read) for file in files]
    by_tail: dict[str, list[Member]] = {}
    for file in files:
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
        elsewhere = by_tail.get(PurePosixPath(own).name)
        hint = f" {elsewhere[0].path} is in another folder." if elsewhere else ""
        return refused(name, f"No upload has this name.{hint}")

    jobs = _match(entries, find)
    listed = {job.name for job in jobs}
    return jobs + [refused(file.path, NOT_LISTED, held_back=file.read) for file in files if file.path not in listed]


def _folded(name: str) -> str:
    """Windows ignores letter case, and macOS may store an accent apart from its letter."""
    return unicodedata.normalize("NFC", name).casefold()


def scored_by_folder(job: Job) -> Job:
    """A file directly in a folder named 0 to 6 has that score."""
    folder = PurePosixPath(job.name.replace("\\", "/")).parent.name
    known = job.entry is None and re.fullmatch("[0-6]", folder)
    return replace(job, entry=Entry(job.name, score=int(folder))) if known else job


def _tails(path: str) -> list[str]:
    parts = PurePosixPath(path).parts
    return [str(PurePosixPath(*parts[start:])) for start in range(len(parts))] or [path]


def _match(entries: list[Entry], find: Callable[[str], Job]) -> list[Job]:
    found = {entry.file: find(entry.file) for entry in entries}
    claims = Counter(name for name, _ in {(job.name, PurePosixPath(_folded(file))) for file, job in found.items()})
    listings = Counter((found[entry.file].name, entry.time) for entry in entries)

    def job_for(entry: Entry) -> Job:
        job = found[entry.file]
        shared = "Rows with different paths lead to this one file." if claims[job.name] > 1 else None
        problem = entry.problem or shared
        if listings[job.name, entry.time] > 1:
            entry = replace(entry, notes=(*entry.notes, "The manifest lists this file more than once."))
        if problem:
            # A file that several rows claim may be another patient's.
            return refused(job.name, problem, entry, None if shared else job.read)
        return replace(job, entry=entry)

    return [job_for(entry) for entry in entries]

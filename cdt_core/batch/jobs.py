"""Turning paths, folders, zips and manifests into a list of files to score."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NoReturn

from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError, UnreadableError
from cdt_core.io.archive import Member, is_clutter, members
from cdt_core.io.limits import read_file
from cdt_core.io.manifest import Entry, read_manifest

_FROM_ANOTHER_COMPUTER = re.compile(r"[A-Za-z]:/|//")


@dataclass(frozen=True, slots=True)
class Job:
    """`read` may raise UnreadableError. `entry` has what a manifest or a folder's name says of the file."""

    name: str
    read: Callable[[], bytes]
    entry: Entry | None = None

    def time_or(self, default: ClockTime) -> ClockTime:
        return self.entry.time if self.entry and self.entry.time else default


def refused(name: str, reason: str, entry: Entry | None = None) -> Job:
    def read() -> NoReturn:
        raise UnreadableError(reason)

    return Job(name, read, entry)


def jobs_from_paths(paths: Iterable[Path], skip: Iterable[Path] = ()) -> Iterator[Job]:
    skipped = {path.resolve() for path in skip}
    for path in paths:
        if path.is_dir():
            files = sorted(f for f in path.rglob("*") if f.is_file() and not is_clutter(f.relative_to(path)))
            yield from jobs_from_paths(file for file in files if file.resolve() not in skipped)
            if not files:
                yield refused(str(path), "The folder holds no files.")
        elif path.suffix.lower() == ".zip":
            try:
                inside = members(read_file(path), str(path))
                yield from (Job(member.path, member.read) for member in inside)
            except UnreadableError as error:
                yield refused(str(path), str(error))
        else:
            yield Job(str(path), partial(read_file, path))


def jobs_from_manifest(path: Path) -> list[Job]:
    try:
        entries = read_manifest(read_file(path))
    except UnreadableError as error:
        raise InputError(f"The manifest {path} cannot be read. {error}") from error

    def find(file: str) -> Job:
        tails = _tails(file) if _FROM_ANOTHER_COMPUTER.match(file) else [file]
        found = next((path.parent / tail for tail in tails if (path.parent / tail).is_file()), path.parent / file)
        return Job(str(found), partial(read_file, found))

    return _match(entries, find)


def jobs_from_uploads(files: list[Member], entries: list[Entry] | None) -> list[Job]:
    """With a manifest, its rows, each matched to the one upload whose path ends as the row's does."""
    if entries is None:
        return [Job(file.path, file.read) for file in files]
    by_tail: dict[str, list[Member]] = {}
    for file in files:
        for tail in _tails(file.path):
            by_tail.setdefault(tail, []).append(file)

    def find(name: str) -> Job:
        # A row and an upload may differ in how much of the path they give, but not in a folder that both give.
        own, *shorter = _tails(name)
        matches = by_tail.get(own, [])
        for tail in shorter:
            matches = matches or [file for file in by_tail.get(tail, []) if tail in (file.name, file.path)]
        if len(matches) == 1:
            return Job(matches[0].path, matches[0].read)
        return refused(name, "Several uploads have this name." if matches else "No upload has this name.")

    return _match(entries, find)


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
    claims = Counter(name for name, _ in {(job.name, PurePosixPath(file)) for file, job in found.items()})

    def job_for(entry: Entry) -> Job:
        job = found[entry.file]
        shared = "Rows with different paths lead to this one file." if claims[job.name] > 1 else None
        problem = entry.problem or shared
        return refused(job.name, problem, entry) if problem else replace(job, entry=entry)

    return [job_for(entry) for entry in entries]

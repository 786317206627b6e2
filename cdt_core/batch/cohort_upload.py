"""From uploaded files and zips to a cohort's jobs."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from cdt_core.batch.jobs import Job, jobs_from_uploads, refused, scored_by_folder
from cdt_core.errors import InputError, UnreadableError
from cdt_core.io.archive import Member, members, told_apart
from cdt_core.io.manifest import Entry, Manifest

MAX_COHORT_BYTES = 500 * 2**20
MAX_COHORT_CLOCKS = 5000
TOO_MANY = "Use `cdt score FOLDER --csv OUT` for a larger cohort."
_MANIFEST_NAMES = "manifest.csv", "manifest.xlsx"


@dataclass(frozen=True)
class Upload:
    """`damaged` are the zips that would not open."""

    files: list[Member]
    damaged: list[Job]
    manifest: Member | None

    def jobs(self, listing: Manifest | None) -> list[Job]:
        """`listing` is the manifest, as read."""
        jobs = jobs_from_uploads(self.files, listing.entries_to_score() if listing else None)
        if len(jobs) > MAX_COHORT_CLOCKS:
            raise InputError(f"There are {len(jobs)} files; the limit is {MAX_COHORT_CLOCKS}. {TOO_MANY}")
        if not jobs + self.damaged:
            raise InputError("The upload holds no files.")
        return [*_with_copies_noted(list(map(scored_by_folder, _each_once(jobs)))), *self.damaged]


def _each_once(jobs: list[Job]) -> Iterator[Job]:
    """A row that is repeated exactly would give one patient two clocks to review. Its note stays."""
    seen: set[tuple[str, Entry]] = set()
    for job in jobs:
        rows = {(job.name, entry) for entry in job.entries}
        if not rows or not rows <= seen:
            yield job
        seen |= rows


def _with_copies_noted(jobs: list[Job]) -> Iterator[Job]:
    """One scan under two names may have been filed under the wrong patient."""
    first_names: dict[bytes, str] = {}
    for job in jobs:
        first = job.name
        with suppress(UnreadableError):
            first = first_names.setdefault(hashlib.sha256(job.read()).digest(), job.name)
        entry = job.entry or Entry(job.name)
        noted = replace(entry, notes=(*entry.notes, f"This file is an exact copy of {first}."))
        yield job if first == job.name else replace(job, entry=noted)


def open_upload(uploads: list[Member], manifest: Member | None = None) -> Upload:
    """Zips are opened, and their sizes added up, before anything is unpacked. One may hold the manifest."""
    zips = [upload for upload in uploads if upload.name.lower().endswith(".zip")]
    named_apart = iter(told_apart(zips))
    files, damaged = [], []
    for upload in uploads:
        if upload not in zips:
            files.append(upload)
            continue
        archive = next(named_apart)
        try:
            files += members(archive.read(), archive.name)
        except UnreadableError as error:
            damaged.append(refused(archive.name, str(error)))
    if (size := sum(file.size for file in files)) > MAX_COHORT_BYTES:
        raise InputError(
            f"The files come to {size // 2**20} MB; the limit is {MAX_COHORT_BYTES // 2**20} MB. {TOO_MANY}"
        )
    packed = [file for file in files if PurePosixPath(file.name).name.lower() in _MANIFEST_NAMES]
    if len(packed) > 1 and not manifest:
        raise InputError("There are several files named manifest. Upload the one to use as the manifest.")
    clocks = told_apart([file for file in files if file not in packed])
    return Upload(clocks, damaged, manifest or next(iter(packed), None))

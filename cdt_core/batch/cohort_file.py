"""The cohort file, `.cdt-cohort`: a zip of an index, the uploaded files, and each row's case files.

The models are format 1 of the index. Frozen once released, like those of the case file.
"""

import io
import zipfile
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from cdt_core.batch.cohort import Cohort, Result, Row
from cdt_core.batch.jobs import Job, refused
from cdt_core.case import case_file, format_1, format_2
from cdt_core.case.case import Origin, Unreadable
from cdt_core.case.format_1 import Model
from cdt_core.case.from_file import settings_of
from cdt_core.clock.scale import scale_with_best
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.adjust import Adjustment
from cdt_core.errors import UnreadableError
from cdt_core.io.archive import Member, members
from cdt_core.io.manifest import Entry

SUFFIX = ".cdt-cohort"
FORMAT_VERSION = 1
MAX_SAVED_BYTES = 1500 * 2**20
_INDEX = "cdt-cohort.json"
# A zip's first name follows a header of this size.
_ZIP_HEADER_BYTES = 30


class _Entry(Model):
    file: str
    time: format_1.Time | None
    id: str | None
    score: Annotated[int, Field(ge=0, le=6)] | None
    numerals: tuple[int, ...] | None
    notes: tuple[str, ...]
    own_columns: tuple[tuple[str, str], ...]


class _File(Model):
    """Its content is files/N. If `error` says why it was refused, there may be none."""

    name: str
    entry: _Entry | None
    error: str | None


class _Adjustment(Model):
    turn_deg: int | None
    across: tuple[int, int]
    down: tuple[int, int]


class _Row(Model):
    """Its case files are first/N.cdt.json, unless there is an `error`, and reviewed/N.cdt.json if it is `reviewed`."""

    file: int
    page: int
    clock: int
    error: str | None
    reviewed: bool
    adjustment: _Adjustment


class _Header(Model, extra="ignore"):
    format: Literal["cdt-cohort"]
    format_version: int


class _Index(_Header, extra="forbid"):
    """The first `done` files have been scored. `best` is the best of the known scores' scale."""

    settings: format_2.Settings
    manifest_note: str
    best: Literal[1, 5] | None
    done: int
    files: list[_File]
    rows: list[_Row]


def is_cohort_file(data: bytes) -> bool:
    return data.startswith(b"PK") and data.startswith(_INDEX.encode(), _ZIP_HEADER_BYTES)


def dump(cohort: Cohort) -> bytes:
    contents, files, rows = {}, [], []
    for number, job in enumerate(cohort.jobs):
        error = None
        try:
            contents[f"files/{number}"] = job.read()
        except UnreadableError as cause:
            error = str(cause)
            with suppress(UnreadableError):
                contents |= {f"files/{number}": job.held_back()} if job.held_back else {}
        files.append({"name": job.name, "entry": job.entry, "error": error})
    for number, row in enumerate(cohort.rows):
        if row.first.stored:
            contents[f"first/{number}.cdt.json"] = row.first.stored
        if row.reviewed and row.now.stored:
            contents[f"reviewed/{number}.cdt.json"] = row.now.stored
        where = {"file": row.job, "page": row.first.origin.page, "clock": row.first.origin.clock}
        rows.append(
            where | {"error": row.first.line.get("error"), "reviewed": row.reviewed, "adjustment": row.adjustment}
        )
    index = _Index.model_validate(
        {
            "format": "cdt-cohort",
            "format_version": FORMAT_VERSION,
            "settings": asdict(cohort.settings),
            "manifest_note": cohort.manifest_note,
            "best": cohort.scale.best if cohort.scale else None,
            "done": cohort.done,
            "files": files,
            "rows": rows,
        }
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in {_INDEX: index.model_dump_json().encode(), **contents}.items():
            archive.writestr(name, content)
    return data.getvalue()


def load(data: bytes) -> Cohort:
    """As it was saved. No network runs."""
    inside = {member.name: member for member in members(data, "")}
    if _INDEX not in inside:
        raise UnreadableError(f"This is not a saved cohort, whose name ends in {SUFFIX}.")
    if sum(member.size for member in inside.values()) > MAX_SAVED_BYTES:
        raise UnreadableError(f"The saved cohort unpacks to more than the limit of {MAX_SAVED_BYTES // 2**20} MB.")
    try:
        text = inside[_INDEX].read()
        if (version := _Header.model_validate_json(text).format_version) > FORMAT_VERSION:
            raise UnreadableError(f"This cohort has format version {version}. Update the software to open it.")
        index = _Index.model_validate_json(text)
        jobs = [_job(number, file, inside) for number, file in enumerate(index.files)]
        rows = [_row(number, row, jobs[row.file].name, inside) for number, row in enumerate(index.rows)]
    except ValidationError as error:
        raise UnreadableError(f"The saved cohort is damaged: {error.errors()[0]['msg']}.") from error
    except LookupError as error:
        raise UnreadableError(f"The saved cohort is damaged: a part of it is missing ({error}).") from error
    scale = scale_with_best(index.best) if index.best else None
    return Cohort(jobs, settings_of(index.settings), len(data), index.manifest_note, rows, index.done, scale)


def _job(number: int, file: _File, inside: dict[str, Member]) -> Job:
    entry = None
    if file.entry:
        time = ClockTime(**dict(file.entry.time)) if file.entry.time else None
        entry = replace(Entry(**dict(file.entry)), time=time)
    if file.error:
        content = inside.get(f"files/{number}")
        return refused(file.name, file.error, entry, content.read if content else None)
    return Job(file.name, inside[f"files/{number}"].read, entry)


def _row(number: int, row: _Row, source: str, inside: dict[str, Member]) -> Row:
    origin = Origin(source, row.page, row.clock)

    def result(folder: str) -> Result:
        stored = inside[f"{folder}/{number}.cdt.json"].read()
        return Result.of(replace(case_file.load(stored)[0], origin=origin), stored)

    first = Result.of(Unreadable(origin, row.error)) if row.error else result("first")
    return Row(row.file, first, result("reviewed") if row.reviewed else first, Adjustment(**dict(row.adjustment)))

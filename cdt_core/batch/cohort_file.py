"""The cohort file, `.cdt-cohort`: a zip of an index, the uploaded files, and each row's case files.

Each format's index has frozen models, in cohort_formats.py.
"""

import io
import zipfile
from contextlib import suppress
from dataclasses import asdict, replace

from pydantic import ValidationError

from cdt_core.batch import cohort_formats as formats
from cdt_core.batch.cohort import Cohort, Result, Row, with_opinions
from cdt_core.batch.jobs import Job, refused
from cdt_core.case import case_file
from cdt_core.case.case import Origin, Unreadable
from cdt_core.case.from_file import settings_of
from cdt_core.clock.opinion import NETWORK, Opinion
from cdt_core.clock.scale import scale_with_best
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.adjust import Adjustment
from cdt_core.errors import UnreadableError
from cdt_core.io.archive import Member, members
from cdt_core.io.manifest import Entry

SUFFIX = ".cdt-cohort"
FORMAT_VERSION = 2
MAX_SAVED_BYTES = 1500 * 2**20
_INDEX = "cdt-cohort.json"
# A zip's first name follows a header of this size.
_ZIP_HEADER_BYTES = 30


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
        files.append({"name": job.name, "entry": job.entry, "parts": job.parts, "error": error})
    for number, row in enumerate(cohort.rows):
        if row.first.stored:
            contents[f"first/{number}.cdt.json"] = row.first.stored
        if row.reviewed and row.now.stored:
            contents[f"reviewed/{number}.cdt.json"] = row.now.stored
        where = {"file": row.job, "page": row.first.origin.page, "clock": row.first.origin.clock, "entry": row.entry}
        what = {"error": row.first.line.get("error"), "reviewed": row.reviewed, "adjustment": row.adjustment}
        rows.append(where | what | {"opinions": row.first.guests, "reviewed_opinions": row.now.guests})
    index = formats.Index2.model_validate(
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
        index = _index_in(inside[_INDEX].read())
        jobs = [_job(number, file, inside) for number, file in enumerate(index.files)]
        rows = [_row(number, row, jobs[row.file].name, inside) for number, row in enumerate(index.rows)]
    except ValidationError as error:
        raise UnreadableError(f"The saved cohort is damaged: {error.errors()[0]['msg']}.") from error
    except LookupError as error:
        raise UnreadableError(f"The saved cohort is damaged: a part of it is missing ({error}).") from error
    scale = scale_with_best(index.best) if index.best else None
    return Cohort(jobs, settings_of(index.settings), len(data), index.manifest_note, rows, index.done, scale)


def _index_in(text: bytes) -> formats.Index2:
    version = formats.Header.model_validate_json(text).format_version
    if version > FORMAT_VERSION:
        raise UnreadableError(f"This cohort has format version {version}. Update the software to open it.")
    if version == 1:
        return formats.upgrade_1(formats.Index1.model_validate_json(text))
    return formats.Index2.model_validate_json(text)


def _entry(stored: formats.Entry2) -> Entry:
    time = ClockTime(**dict(stored.time)) if stored.time else None
    return replace(Entry(**dict(stored)), time=time)


def _job(number: int, file: formats.File2, inside: dict[str, Member]) -> Job:
    if file.error:
        content = inside.get(f"files/{number}")
        job = refused(file.name, file.error, held_back=content.read if content else None)
    else:
        job = Job(file.name, inside[f"files/{number}"].read)
    return replace(job, entry=_entry(file.entry) if file.entry else None, parts=tuple(map(_entry, file.parts)))


def _row(number: int, row: formats.Row2, source: str, inside: dict[str, Member]) -> Row:
    origin = Origin(source, row.page, row.clock)

    def result(folder: str, opinions: dict[str, formats.Opinion]) -> Result:
        stored = inside[f"{folder}/{number}.cdt.json"].read()
        guests = {name: Opinion(**dict(one)) for name, one in opinions.items() if name != NETWORK}
        return Result.of(with_opinions(replace(case_file.load(stored)[0], origin=origin), guests), stored)

    first = Result.of(Unreadable(origin, row.error)) if row.error else result("first", row.opinions)
    now = result("reviewed", row.reviewed_opinions) if row.reviewed else first
    return Row(row.file, _entry(row.entry), first, now, Adjustment(**dict(row.adjustment)))

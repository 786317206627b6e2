"""From uploaded files, folders and zips to the records on the Visits page, and to what was left out of them."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from cdt_core.case import case_file
from cdt_core.case.case import Case
from cdt_core.errors import InputError, UnreadableError
from cdt_core.io.archive import Member, is_clutter, members
from cdt_core.io.load import is_a_pdf_file
from cdt_core.io.pdf import why_its_record_is_refused
from cdt_core.review.encounter import new_id

NO_RECORD = "This is neither a case file nor a PDF for the chart. Score a scan on the Score page first."


@dataclass(frozen=True, eq=False)
class VisitFile:
    """A record that was added to the page. `digest` is the same for a PDF and for the case file that it carries."""

    name: str
    cases: tuple[Case, ...]
    digest: str
    id: str = field(default_factory=new_id)

    @classmethod
    def read(cls, data: bytes, name: str) -> "VisitFile":
        """Raises InputError, with the cause, unless it is a case file or a PDF that carries one."""
        stored = case_file.held_in(data)
        if stored is None:
            raise InputError(_why_it_is_no_record(data))
        cases = tuple(case.with_noted_circle() for case in case_file.load(stored, name))
        return cls(name, cases, hashlib.sha256(stored).hexdigest())

    @property
    def short_name(self) -> str:
        """Without its folders."""
        return PurePosixPath(self.name).name


@dataclass(frozen=True)
class LeftOut:
    """A file that gave no record."""

    name: str
    cause: str


def read_all(uploads: Iterable[Member]) -> Iterator[VisitFile | LeftOut]:
    """One for each file, also of those in a zip. Only what an operating system put into a folder is passed over."""
    for upload in uploads:
        if is_clutter(PurePosixPath(PurePosixPath(upload.name).name)):
            continue
        try:
            is_a_zip = upload.name.lower().endswith(".zip")
            files = members(upload.read(), upload.name) if is_a_zip else [upload]
        except UnreadableError as error:
            yield LeftOut(upload.name, str(error))
            continue
        yield from map(_read_one, files)


def _read_one(file: Member) -> VisitFile | LeftOut:
    try:
        return VisitFile.read(file.read(), file.path)
    except InputError as error:
        return LeftOut(file.path, str(error))


def _why_it_is_no_record(data: bytes) -> str:
    """A PDF with pages of ours may be a visit that the user expects to see, so it is not passed off as a scan."""
    if is_a_pdf_file(data):
        return why_its_record_is_refused(data) or NO_RECORD
    return NO_RECORD

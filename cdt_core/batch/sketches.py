"""From bytes to sketches staged for the temporal networks."""

from collections.abc import Iterator

from cdt_core.batch.jobs import Job
from cdt_core.case import case_file
from cdt_core.case.case import Case, Origin, Unreadable
from cdt_core.drawing.drawing import Drawing
from cdt_core.errors import UnreadableError
from cdt_core.io.document import Document
from cdt_core.io.load import open_document
from cdt_core.temporal.sketch import StagedSketch, stage


def drawing_of(case: Case) -> Drawing:
    return case.pen or Drawing(image=case.picture)


def open_sketches(data: bytes) -> Document:
    """Any file that can be scored, a case file included."""
    if case_file.is_case_file(data):
        drawing = drawing_of(case_file.load(data))
        return Document(1, lambda _: drawing)
    return open_document(data)


def staged_sketches(job: Job) -> Iterator[tuple[Origin, StagedSketch | Unreadable]]:
    origin = Origin(job.name)
    try:
        document = open_sketches(job.read())
    except UnreadableError as error:
        yield origin, Unreadable(origin, str(error))
        return
    for page in range(1, document.pages + 1):
        origin = Origin(job.name, page)
        try:
            yield origin, stage(document.load(page - 1))
        except UnreadableError as error:
            yield origin, Unreadable(origin, str(error))

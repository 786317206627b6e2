"""From bytes to drawings for the sketch networks."""

from collections.abc import Callable, Iterator

from cdt_core.batch.jobs import Job
from cdt_core.case import case_file
from cdt_core.case.case import Case, Origin, Unreadable
from cdt_core.drawing.drawing import Drawing
from cdt_core.errors import UnreadableError
from cdt_core.io.document import Document
from cdt_core.io.load import open_document
from cdt_core.sketch.staged import StagedSketch


def drawing_of(case: Case) -> Drawing:
    return case.pen or Drawing(image=case.picture)


def open_sketches(data: bytes) -> Document:
    """Any file that can be scored. Each clock of a case file counts as a record."""
    if stored := case_file.held_in(data):
        drawings = [drawing_of(case) for case in case_file.load(stored)]
        return Document(len(drawings), drawings.__getitem__)
    return open_document(data)


def staged_sketches(
    job: Job, stage: Callable[[Drawing], StagedSketch]
) -> Iterator[tuple[Origin, StagedSketch | Unreadable]]:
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

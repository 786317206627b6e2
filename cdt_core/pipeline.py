"""From bytes to cases."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from cdt_core.case import case_file
from cdt_core.case.case import Case, Origin, Settings, Unreadable
from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.drawing.drawing import Drawing
from cdt_core.drawing.process import measure_process
from cdt_core.errors import UnreadableError
from cdt_core.io.load import open_document
from cdt_core.reading.page.sheet import Sheet
from cdt_core.reading.reader import Reader
from cdt_core.version import VERSION
from cdt_core.wording.verdict import NO_ATTEMPT


def score_source(
    name: str, read: Callable[[], bytes], settings: Settings, reader: Reader, only_page: int | None = None
) -> Iterator[Case | Unreadable]:
    """Every clock in one file, a page at a time. A case file gives its stored results."""
    try:
        data = read()
        if case_file.is_case_file(data):
            yield from case_file.load(data, name)
            return
        document = open_document(data)
    except UnreadableError as error:
        yield Unreadable(Origin(name), str(error))
        return
    for page in range(1, document.pages + 1):
        if only_page not in (None, page):
            continue
        try:
            yield from score_drawing(document.load(page - 1), Origin(name, page), settings, reader)
        except UnreadableError as error:
            yield Unreadable(Origin(name, page), str(error))


def score_drawing(
    drawing: Drawing, origin: Origin, settings: Settings, reader: Reader, may_turn: bool = True
) -> list[Case]:
    """Each clock on one page."""
    return [
        _score_sheet(sheet, replace(origin, clock=number), settings, reader, may_turn)
        for number, sheet in enumerate(reader.find_sheets(drawing), 1)
    ]


def read_again(case: Case, settings: Settings, reader: Reader) -> Case:
    """The case's own crop under today's weights, or another reader. Corrections and sign-off do not carry over."""
    machine = case.machine_reading
    of_the_page = tuple(doubt for doubt in machine.doubts if doubt.of_the_page)
    sheet = Sheet(case.picture, case.pen, doubts=of_the_page, notes=machine.notes, mm_per_pixel=machine.mm_per_pixel)
    return replace(_score_sheet(sheet, case.origin, settings, reader, may_turn=False), visit=case.visit)


def no_attempt(name: str, settings: Settings, reader: Reader) -> Case:
    """A clinician's record that the patient drew nothing."""
    blank = Sheet(np.full((SHEET_SIZE, SHEET_SIZE), 255, np.uint8))
    return _score_sheet(blank, Origin(name), settings, reader, may_turn=False).signed(SHULMAN_1993.worst, NO_ATTEMPT)


def versions(reader: Reader) -> dict[str, str]:
    return {"software": VERSION} | reader.weights


def _score_sheet(sheet: Sheet, origin: Origin, settings: Settings, reader: Reader, may_turn: bool) -> Case:
    read = reader.read(sheet, may_turn)
    assessment, pen = settings.assess(read.reading), read.sheet.pen
    return Case(
        origin,
        read.sheet.picture,
        pen,
        replace(settings, reader=reader.name),
        machine_reading=read.reading,
        machine_assessment=assessment,
        assessment=assessment,
        process=measure_process(pen, read.reading) if pen else None,
        versions=versions(reader),
        evidence=read.evidence,
    )

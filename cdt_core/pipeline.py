"""From bytes to cases."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from cdt_core.case import case_file
from cdt_core.case.case import READERS, Case, Origin, Settings, Unreadable
from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.drawing.drawing import Drawing
from cdt_core.drawing.process import measure_process
from cdt_core.errors import UnreadableError
from cdt_core.io.load import open_document
from cdt_core.reading.page.sheet import Sheet, find_sheets
from cdt_core.reading.readers import read_sheet
from cdt_core.resources import weights_hash
from cdt_core.version import VERSION


def score_source(
    name: str, read: Callable[[], bytes], settings: Settings, models: Path | None = None, only_page: int | None = None
) -> Iterator[Case | Unreadable]:
    """Every clock in one file, a page at a time. A case file gives its stored result."""
    try:
        data = read()
        if case_file.is_case_file(data):
            yield replace(case_file.load(data), origin=Origin(name))
            return
        document = open_document(data)
    except UnreadableError as error:
        yield Unreadable(Origin(name), str(error))
        return
    for page in (page for page in range(1, document.pages + 1) if only_page in (None, page)):
        try:
            yield from score_drawing(document.load(page - 1), Origin(name, page), settings, models)
        except UnreadableError as error:
            yield Unreadable(Origin(name, page), str(error))


def score_drawing(
    drawing: Drawing, origin: Origin, settings: Settings, models: Path | None = None, may_turn: bool = True
) -> list[Case]:
    """Each clock on one page."""
    cases = [_score_sheet(sheet, origin, settings, models, may_turn) for sheet in find_sheets(drawing)]
    # Beside a clock, a ring with no numerals and no hands is a logo or a stamp.
    clocks = [case for case in cases if case.score < 6] or cases[:1]
    return [replace(case, origin=replace(origin, clock=number)) for number, case in enumerate(clocks, 1)]


def read_again(case: Case, settings: Settings, models: Path | None = None) -> Case:
    """The case's own crop under today's weights, or another reader. Corrections and sign-off do not carry over."""
    machine = case.machine_reading
    of_the_page = tuple(caution for caution in machine.cautions if caution.of_the_page)
    sheet = Sheet(case.picture, case.pen, cautions=of_the_page, notes=machine.notes)
    return replace(_score_sheet(sheet, case.origin, settings, models, may_turn=False), visit=case.visit)


def no_attempt(name: str, settings: Settings) -> Case:
    """A clinician's record that the patient drew nothing."""
    blank = np.full((SHEET_SIZE, SHEET_SIZE), 255, np.uint8)
    return _score_sheet(Sheet(blank), Origin(name), settings, None, may_turn=False).signed(6, "No attempt was made.")


def versions(reader: str, models: Path | None = None) -> dict[str, str]:
    return {"software": VERSION} | {name: weights_hash(name, models) for name in READERS[reader]}


def _score_sheet(sheet: Sheet, origin: Origin, settings: Settings, models: Path | None, may_turn: bool) -> Case:
    read = read_sheet(sheet, settings.reader, models, may_turn)
    assessment, pen = settings.assess(read.reading), read.sheet.pen
    return Case(
        origin,
        read.sheet.picture,
        pen,
        settings,
        machine_reading=read.reading,
        machine_assessment=assessment,
        assessment=assessment,
        process=measure_process(pen, read.reading) if pen else None,
        versions=versions(settings.reader, models),
        evidence=read.evidence,
    )

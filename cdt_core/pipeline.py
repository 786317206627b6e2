"""From bytes to cases."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from cdt_core.case import case_file
from cdt_core.case.case import Case, Origin, Settings, Unreadable
from cdt_core.clock.codes import DoubtCode, NoteCode
from cdt_core.clock.elements import SHEET_SIZE, Face, Point
from cdt_core.clock.opinion import NETWORK, Consultation, Opinions, with_second_opinion
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Note
from cdt_core.drawing.adjust import Adjustment
from cdt_core.drawing.drawing import Circle, Drawing
from cdt_core.drawing.process import measure_process
from cdt_core.drawing.raster import draw_lines
from cdt_core.errors import UnreadableError
from cdt_core.io.document import Document
from cdt_core.io.load import open_document
from cdt_core.reading.attempts import doubted_if_given_up
from cdt_core.reading.page.as_scanned import as_scanned
from cdt_core.reading.page.sheet import Sheet
from cdt_core.reading.reader import Reader, ReadSheet
from cdt_core.version import VERSION

_EMPTY_FACE_RADIUS = 0.46


def score_source(
    name: str, read: Callable[[], bytes], settings: Settings, reader: Reader, only_page: int | None = None
) -> Iterator[Case | Unreadable]:
    """Every clock in one file, a page at a time. A case file gives its stored results."""
    try:
        document = open_source(read(), name)
    except UnreadableError as error:
        yield Unreadable(Origin(name), str(error))
        return
    if isinstance(document, list):
        yield from (with_guests(case, reader) for case in document)
        return
    for page in range(1, document.pages + 1):
        if only_page not in (None, page):
            continue
        try:
            yield from score_drawing(document.load(page - 1), Origin(name, page), settings, reader)
        except UnreadableError as error:
            yield Unreadable(Origin(name, page), str(error))


def open_source(data: bytes, name: str) -> Document | list[Case]:
    """A file's pages, or the stored results of a case file or of a PDF that carries one."""
    if stored := case_file.held_in(data):
        return case_file.load(stored, name)
    return open_document(data)


def score_adjusted(
    drawing: Drawing, adjustment: Adjustment, origin: Origin, settings: Settings, reader: Reader
) -> list[Case]:
    """Each clock on a page as a person turned and cropped it. The reader does not turn what they have turned."""
    return score_drawing(adjustment.apply(drawing), origin, settings, reader, may_turn=adjustment.turn_deg is None)


def score_drawing(
    drawing: Drawing, origin: Origin, settings: Settings, reader: Reader, may_turn: bool = True
) -> list[Case]:
    """Each clock on one page."""
    on_the_page = [reader.read(sheet, may_turn) for sheet in reader.find_sheets(drawing)]
    if len(on_the_page) > 1:
        on_the_page = [
            replace(read, reading=doubted_if_given_up(read.reading, read.sheet.picture)) for read in on_the_page
        ]
    return [
        _scored(read, replace(origin, clock=number), settings, reader) for number, read in enumerate(on_the_page, 1)
    ]


def read_again(case: Case, settings: Settings, reader: Reader) -> Case:
    """The case's own crop under today's weights, or another reader. Corrections and sign-off do not carry over."""
    machine = case.machine_reading
    if machine.no_attempt:
        return _in_place_of(case, no_attempt(case.origin, settings, reader, machine.face.kind == "printed"))
    sheet = Sheet(
        case.picture,
        case.pen,
        doubts=tuple(doubt for doubt in machine.doubts if doubt.of_the_page),
        notes=machine.notes,
        mm_per_pixel=machine.mm_per_pixel,
        printed_circle=machine.face.kind == "printed",
        other_ink=next((doubt.spots for doubt in machine.doubts if doubt.code == DoubtCode.OTHER_INK), ()),
    )
    return _in_place_of(case, _scored(reader.read(sheet, may_turn=False), case.origin, settings, reader))


def _in_place_of(old: Case, anew: Case) -> Case:
    """It is still the same clock."""
    return replace(anew, visit=old.visit, id=old.id, was_signed=old.was_signed, scan_jpeg=old.scan_jpeg)


def with_evidence(case: Case, reader: Reader) -> Case:
    """A stored case with the reader's working, which can be recovered under the same weights."""
    if case.versions != versions(reader):
        return with_guests(case, reader)
    anew = read_again(case, case.settings, reader)
    opinions = {**case.opinions, **{name: one for name, one in anew.opinions.items() if name != NETWORK}}
    return replace(case, evidence=anew.evidence, opinions=opinions, consultations=anew.consultations)


def with_guests(case: Case, reader: Reader) -> Case:
    """A stored case with the opinions that no record holds. Our own stays as it was stored, even if there was none."""
    guests = [adviser for adviser in reader.advisers if adviser.name != NETWORK]
    if not guests or case.machine_reading.no_attempt:
        return case
    consultations = {guest.name: guest.consult(case.picture) for guest in guests}
    opinions = {**case.opinions, **_opinions(consultations, case.settings)}
    return replace(case, opinions=opinions, consultations=consultations)


def _opinions(consultations: Mapping[str, Consultation], settings: Settings) -> Opinions:
    return {name: opinion_for(settings.time) for name, opinion_for in consultations.items()}


def no_attempt(origin: Origin, settings: Settings, reader: Reader, printed_circle: bool) -> Case:
    """A clinician's record that the patient drew nothing. No network runs."""
    middle, radius = SHEET_SIZE / 2, _EMPTY_FACE_RADIUS * SHEET_SIZE
    picture = np.full((SHEET_SIZE, SHEET_SIZE), 255, np.uint8)
    face = Face(Point(middle, middle), radius, "absent", closure=0.0)
    if printed_circle:
        draw_lines(picture, [Circle(middle, middle, radius).outline()], 0, width=4)
        face = Face(face.centre, radius, "printed")
    reading = Reading(reader.name, face, notes=(Note(NoteCode.NO_ATTEMPT),))
    return _case(Sheet(picture), reading, origin, settings, reader)


def versions(reader: Reader) -> dict[str, str]:
    return {"software": VERSION} | reader.weights


def _scored(read: ReadSheet, origin: Origin, settings: Settings, reader: Reader) -> Case:
    case = _case(read.sheet, read.reading, origin, settings, reader)
    consultations = {adviser.name: adviser.consult(case.picture, read.detected) for adviser in reader.advisers}
    opinions = _opinions(consultations, settings)
    assessment = with_second_opinion(case.assessment, opinions)
    case = replace(case, machine_assessment=assessment, assessment=assessment)
    return replace(case, evidence=read.evidence, opinions=opinions, consultations=consultations)


def _case(sheet: Sheet, reading: Reading, origin: Origin, settings: Settings, reader: Reader) -> Case:
    assessment = settings.assess(reading)
    return Case(
        origin,
        sheet.picture,
        sheet.pen,
        replace(settings, reader=reader.name),
        machine_reading=reading,
        machine_assessment=assessment,
        assessment=assessment,
        process=measure_process(sheet.pen, reading) if sheet.pen else None,
        versions=versions(reader),
        scan_jpeg=as_scanned(sheet),
    )

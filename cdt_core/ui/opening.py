"""Bringing a file, a drawing or a saved case into the workspace, and moving between its clocks and readers."""

from dataclasses import replace
from typing import Any

from cdt_core.case import case_file
from cdt_core.case.case import Case, Origin, Settings
from cdt_core.clock.visit import Visit
from cdt_core.drawing.adjust import Adjustment
from cdt_core.drawing.drawing import Drawing, Pixels
from cdt_core.drawing.raster import page_of
from cdt_core.errors import EmptyCircleError, InputError
from cdt_core.io.document import Document
from cdt_core.io.load import open_document
from cdt_core.pipeline import no_attempt, read_again, score_drawing, versions
from cdt_core.reading.page.ink import shrink
from cdt_core.ui import engine
from cdt_core.ui.clock import Clock, Judgement, Position, Review, Slot, Source
from cdt_core.ui.workspace import Workspace

_ORIGINAL_PX = 900


def open_bytes(work: Workspace, data: bytes, name: str, source: Source = "file") -> None:
    clock = work.clock
    clock.name, clock.source, clock.file_bytes = name, source, len(data)
    try:
        if case_file.is_case_file(data):
            open_cases(work, case_file.load(data, name), name)
            return
        with engine.turn():
            clock.document = open_document(data)
    except InputError as error:
        clock.error = error
        return
    score_page(work)


def open_drawing(work: Workspace, drawing: Drawing, source: Source, name: str) -> None:
    clock = work.clock
    clock.name, clock.source, clock.document = name, source, Document(1, lambda _: drawing)
    score_page(work)


def open_cases(work: Workspace, cases: list[Case], name: str) -> None:
    """The clocks of one case file, with their stored results."""
    clock = work.clock
    clock.name, clock.source = name, "case"
    clock.on_page = [_with_evidence(case.with_noted_circle()) for case in cases]
    for number, case in enumerate(clock.on_page, 1):
        clock.reviews[Slot(1, number, case.settings.reader)] = Review(case, saved=Judgement.of(case))
    if len(cases) == 2:
        first, second = Position(1, 1), Position(1, 2)
        clock.copies = {second: first} if cases[0].visit.task == "copy" else {first: second}
    choose_clock(work, 1)


def _with_evidence(case: Case) -> Case:
    """Under the same weights, the reader's working can be recovered."""
    with engine.turn() as networks:
        reader = networks.reader(case.settings.reader)
        if case.versions != versions(reader):
            return case
        return replace(case, evidence=read_again(case, case.settings, reader).evidence)


def score_page(work: Workspace) -> None:
    """Read the chosen page of the open document, as adjusted."""
    clock = work.clock
    assert clock.document
    clock.leave_review()
    clock.error, clock.original, clock.on_page = None, None, []
    with engine.turn() as networks:
        try:
            page = clock.document.load(clock.page - 1)
            clock.original = preview(page, clock.adjustment)
            drawing = clock.adjustment.apply(page)
            reader = networks.reader(work.page_settings.reader)
            may_turn = clock.adjustment.turn_deg is None
            clock.on_page = score_drawing(drawing, Origin(clock.name, clock.page), work.page_settings, reader, may_turn)
        except InputError as error:
            slot = clock.latest_slot(Position(clock.page, 1))
            if slot and clock.reviews[slot].case.reading.no_attempt:
                clock.on_page = [clock.reviews[slot].case]
            else:
                clock.error = error.with_traceback(None)
    # One of several may be the examiner's, so no verdict shows until a person has chosen.
    if len(clock.on_page) == 1:
        choose_clock(work, 1)


def preview(page: Drawing, adjustment: Adjustment) -> Pixels:
    """Small enough to keep. It is turned but not cropped, since a crop is given in shares of it."""
    return shrink(page_of(Adjustment(adjustment.turn_deg).apply(page)), _ORIGINAL_PX).copy()


def record_no_attempt(work: Workspace) -> None:
    """For a page that has no review."""
    clock, settings = work.clock, work.page_settings
    if clock.slot:
        return
    on_a_circle = isinstance(clock.error, EmptyCircleError)
    with engine.turn() as networks:
        reader = networks.reader(settings.reader)
        clock.on_page = [no_attempt(Origin(clock.name, clock.page), settings, reader, on_a_circle)]
    clock.error = None
    choose_clock(work, 1)


def choose_clock(work: Workspace, number: int) -> None:
    """One that was judged comes back as it was left. Any other gets the details and settings now on the screen."""
    clock = work.clock
    clock.leave_review()
    position = Position(clock.page, number)
    clock.slot = clock.latest_slot(position)
    if clock.slot is None:
        case = clock.on_page[number - 1]
        if case.settings.reader != work.page_settings.reader:
            case = reread(case, work.page_settings)
        elif case.settings != work.page_settings:
            case = case.rescored(work.page_settings)
        clock.slot = Slot(clock.page, number, case.settings.reader)
        clock.reviews[clock.slot] = Review(case.with_visit(_details_for_a_new_review(clock)), saved=Judgement())
    try:
        if clock.copy_wanted_for not in (None, position):
            command, clock.copy_wanted_for = clock.copy_wanted_for, None
            assert command
            clock.pair_up(command, position)
    finally:
        work.case_changed()


def _details_for_a_new_review(clock: Clock) -> Visit:
    """The words shown on the pad, and being the copy of a pair, belong to one drawing and do not pass to the next."""
    changes: dict[str, Any] = {"instruction": "", "done_text": "", "hand_back_text": ""}
    changes |= clock.words_shown.get(clock.page, {})
    if clock.copies:
        changes["task"] = "command"
    return replace(clock.details, **changes)


def go_to(work: Workspace, position: Position) -> None:
    clock = work.clock
    if position.page != clock.page or not clock.on_page:
        clock.page = position.page
        score_page(work)
    if not clock.error:
        choose_clock(work, position.number)


def choose_reader(work: Workspace, settings: Settings) -> None:
    """Each reader keeps its own corrections and signature. The details and the other settings are the clock's."""
    clock, partner = work.clock, work.clock.partner_slot
    assert clock.slot
    if partner:
        own = clock.reviews[partner].case.settings
        _review_under(clock, partner, replace(own, reader=settings.reader, scheme=settings.scheme))
    slot = _review_under(clock, clock.slot, settings)
    clock.leave_review()
    clock.slot = slot
    work.case_changed()


def _review_under(clock: Clock, old: Slot, settings: Settings) -> Slot:
    """That reader's review of the clock, which becomes its latest."""
    case, slot = clock.reviews[old].case, old._replace(reader=settings.reader)
    saved = Judgement(no_attempt=clock.reviews[old].saved.no_attempt)
    review = clock.reviews.pop(slot, None) or Review(reread(case, settings), saved)
    if review.case.settings != settings:
        review.change(review.case.rescored(settings))
    review.case = review.case.with_visit(case.visit)
    clock.reviews[slot] = review
    return slot


def reread(case: Case, settings: Settings) -> Case:
    with engine.turn() as networks:
        return read_again(case, settings, networks.reader(settings.reader)).with_noted_circle()

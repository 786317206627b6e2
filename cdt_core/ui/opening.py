"""Bringing a file, a drawing or a saved case into the workspace."""

from dataclasses import replace
from typing import Literal

from cdt_core.case import case_file
from cdt_core.case.case import Case, Origin
from cdt_core.drawing.drawing import Drawing
from cdt_core.drawing.raster import page_of
from cdt_core.errors import InputError
from cdt_core.io.document import Document
from cdt_core.io.load import open_document
from cdt_core.pipeline import read_again, score_drawing, versions
from cdt_core.reading.page.ink import shrink
from cdt_core.ui import engine
from cdt_core.ui.workspace import Workspace


def open_bytes(work: Workspace, data: bytes, name: str) -> None:
    clock = work.clock
    clock.name, clock.source = name, "file"
    try:
        with engine.turn():
            stored = case_file.load(data, name) if case_file.is_case_file(data) else []
            clock.document = None if stored else open_document(data)
    except InputError as error:
        clock.error = error
        return
    if stored:
        open_cases(work, stored, name)
    else:
        score_page(work)


def open_drawing(work: Workspace, drawing: Drawing, source: Literal["pad", "sample"], name: str) -> None:
    clock = work.clock
    clock.name, clock.source, clock.document = name, source, Document(1, lambda _: drawing)
    score_page(work)


def open_cases(work: Workspace, cases: list[Case], name: str) -> None:
    """The clocks of one case file, with their stored results."""
    clock = work.clock
    clock.name, clock.source, clock.on_page = name, "case", [_with_evidence(case) for case in cases]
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
    settings = clock.case.settings if clock.case else work.settings
    with engine.turn() as networks:
        try:
            drawing = clock.adjustment.apply(clock.document.load(clock.page - 1))
            clock.original = shrink(page_of(drawing), 900).copy()
            reader = networks.reader(settings.reader)
            may_turn = clock.adjustment.turn_deg is None
            clock.on_page = score_drawing(drawing, Origin(clock.name, clock.page), settings, reader, may_turn)
        except InputError as error:
            clock.error, clock.on_page, clock.case, clock.saved = error, [], None, None
            return
    choose_clock(work, 1)


def choose_clock(work: Workspace, number: int) -> None:
    clock = work.clock
    chosen = clock.on_page[number - 1]
    if clock.case and clock.source != "case":
        chosen = chosen.rescored(replace(clock.case.settings, reader=chosen.settings.reader))
    clock.error, clock.history, clock.case = None, [], chosen
    # A file can be opened again, but a drawing on the pad exists nowhere else.
    clock.saved = None if clock.source == "pad" else chosen

"""Choosing the one sketch that both saliency pages show."""

from dataclasses import dataclass, replace
from pathlib import PurePath

import streamlit as st

from cdt_core.batch.sketches import drawing_of, open_sketches
from cdt_core.case.case import Case, Origin, Settings
from cdt_core.drawing.drawing import Drawing
from cdt_core.pipeline import score_drawing
from cdt_core.review.pad import send_to_score
from cdt_core.review.samples import FIRST_SAMPLE, SAMPLE_TITLES, sample_named
from cdt_core.review.sketchbook import Sketch
from cdt_core.review.workspace import Workspace
from cdt_core.sketch.classes import CLASSES
from cdt_core.ui import engine
from cdt_core.ui.frame import shared_results, uploads
from cdt_core.ui.frame.pad import pad
from cdt_core.ui.frame.shared_results import Remember
from cdt_core.ui.frame.widgets import bound


@dataclass(frozen=True)
class Current:
    """`case` is there when the sketch is a scored clock, whose strokes then have parts.

    `stem` stands for it in the name of a download. `note` tells of anything on its page that was left out.
    `remember` keeps what is worked out of it: for everyone if it is a sample that no one can have
    changed, and otherwise for its own tab alone.
    """

    name: str
    stem: str
    drawing: Drawing
    remember: Remember
    case: Case | None = None
    sample: str | None = None
    note: str = ""
    time_is_the_tabs: bool = False


def current(work: Workspace) -> Current:
    """The chosen sketch, or else the clock on the Score page, or else a generated clock."""
    chosen, held = work.sketchbook.chosen, work.shown
    if chosen is None and held:
        source = held.page.source.name
        name, drawing = f"The clock from Score ({source})", _drawing_of(work, held.case)
        return Current(name, PurePath(source).stem, drawing, work.remember, held.case, sample_shown(work))
    if chosen and not chosen.sample:
        return Current(chosen.name, chosen.name, chosen.drawing, work.remember)
    return of_a_sample(sample_shown(work) or FIRST_SAMPLE)


def sample_shown(work: Workspace) -> str | None:
    """The current sketch's name in a link. None if it is a user's own, or a sample that is scored for another time."""
    chosen, held = work.sketchbook.chosen, work.shown
    if chosen:
        return chosen.sample
    if held:
        return held.page.source.sample if held.case.settings.time == held.page.source.time else None
    return FIRST_SAMPLE


def of_a_sample(name: str) -> Current:
    """A clock comes scored against the usual time."""
    sketch = sample_named(name)
    found = Current(sketch.name, f"sample_{name}", sketch.drawing, shared_results.remember, sample=name)
    if not name.isdecimal():
        return found
    [case] = _cases_of(found, Settings())
    return replace(found, drawing=drawing_of(case), case=case)


def as_a_clock(work: Workspace, sketch: Current) -> Current:
    """Any sketch can be scored, against the tab's time. That makes it no patient's."""
    if sketch.case:
        return sketch
    first, *others = _cases_of(sketch, work.settings)
    note = f"The page has {len(others) + 1} clocks, and this is the first. Send it to Score to choose another."
    return replace(sketch, drawing=drawing_of(first), case=first, note=note if others else "", time_is_the_tabs=True)


def _drawing_of(work: Workspace, case: Case) -> Drawing:
    """The same object for as long as the clock's ink is the same, since results are kept by it."""
    if case.pen:
        return case.pen
    state = work.sketchbook
    if state.scan is None or state.scan.image is not case.picture:
        state.scan = drawing_of(case)
    return state.scan


def _cases_of(sketch: Current, settings: Settings) -> list[Case]:
    def score() -> list[Case]:
        with engine.turn() as networks:
            return score_drawing(sketch.drawing, Origin(sketch.name), settings, networks.reader(settings.reader))

    return sketch.remember(("as a clock", sketch.drawing, settings), score)


def sketch_bar(work: Workspace) -> None:
    """The ways to choose another sketch."""
    state = work.sketchbook
    with st.container(horizontal=True, vertical_alignment="center", key="source"):
        if work.case and state.chosen:
            st.button("The current clock", on_click=work.later(state.choose, None))
        drawn = {sketch.name: sketch for sketch in state.drawn}
        if drawn and (name := st.menu_button("Your sketches", list(drawn))):
            state.choose(drawn[name])
            st.rerun()
        name = st.menu_button("Samples", list(SAMPLE_TITLES), format_func=lambda one: SAMPLE_TITLES[one].capitalize())
        if name:
            state.choose(sample_named(name))
            st.rerun()
        st.button("Draw anything", on_click=work.later(state.open_the_pad))
        with st.popover("Load a file"):
            uploads.uploader(work, "sketch_file", "Quick, Draw! ndjson, other strokes, or an image", _load)
        if state.file and state.file[1].pages > 1:
            binding = bound(work, "record", state.record, work.later(_open_record, work))
            st.number_input("Record", 1, state.file[1].pages, label_visibility="collapsed", width=130, **binding)
        if state.chosen:
            st.button("Send to Score", on_click=work.later(send_to_score, work, state.chosen, _go_to_score))
        st.text(current(work).name)


def drawing_pad(work: Workspace) -> None:
    """In place of the page, while a sketch is being drawn."""
    st.caption(f"Draw any of: {', '.join(CLASSES)}.")
    pad(work, "sketch", done="Use this sketch")
    st.button("Cancel", on_click=work.later(setattr, work.sketchbook, "drawing_now", False))


def _load(work: Workspace, key: str) -> None:
    state = work.sketchbook
    for file in uploads.take(work, key):
        with engine.turn():
            state.file, state.file_bytes = (file.name, open_sketches(file.read())), file.size
        _open_record(work, 1)
        # A file may hold a clock or any sketch, so it is asked whatever was being asked.
        if state.question_shown:
            state.choices["question"] = state.question_shown


def _open_record(work: Workspace, record: int) -> None:
    state = work.sketchbook
    if state.file is None:
        return
    (name, document), size_bytes, state.record = state.file, state.file_bytes, record
    with engine.turn():
        drawing = document.load(record - 1)
    state.choose(Sketch(f"{name}, record {record} of {document.pages}" if document.pages > 1 else name, drawing))
    state.file, state.file_bytes = (name, document), size_bytes


def _go_to_score() -> None:
    st.switch_page("pages/score.py")

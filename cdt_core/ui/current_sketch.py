"""Choosing the one sketch that both saliency pages show."""

from dataclasses import dataclass
from functools import cache

import streamlit as st

from cdt_core.batch.sketches import drawing_of, open_sketches
from cdt_core.case.case import Case, Origin, Settings
from cdt_core.drawing.drawing import Drawing
from cdt_core.pipeline import score_drawing
from cdt_core.sketch.classes import CLASSES
from cdt_core.synth.samples import sample
from cdt_core.synth.sketches import SKETCHES, sample_sketch
from cdt_core.ui import engine, guard, opening, uploads
from cdt_core.ui.pad import pad
from cdt_core.ui.sketch_state import DRAWN_HERE, Sketch
from cdt_core.ui.widgets import bound
from cdt_core.ui.workspace import Workspace

# By the score of the Score page's sample.
_CLOCK_SAMPLES = {"clock": 1, "circle with the word “clock”": 6}


@dataclass(frozen=True)
class Current:
    """`case` is there when the sketch is a scored clock, whose strokes then have parts."""

    name: str
    drawing: Drawing
    case: Case | None = None


def current(work: Workspace) -> Current:
    chosen, case = work.clock.sketching.chosen, work.clock.case
    if chosen is None and case:
        return Current(f"The current clock ({work.clock.name})", _drawing_of(work, case), case)
    chosen = chosen or _sample("clock")
    as_a_clock = next((score for name, score in _CLOCK_SAMPLES.items() if chosen is _sample(name)), None)
    if as_a_clock is None:
        return Current(chosen.name, chosen.drawing)
    case = _sample_case(as_a_clock)
    return Current(chosen.name, drawing_of(case), case)


def _drawing_of(work: Workspace, case: Case) -> Drawing:
    """The same object for as long as the clock's ink is the same, since results are kept by it."""
    state = work.clock.sketching
    if case.pen:
        return case.pen
    if state.scan is None or state.scan.image is not case.picture:
        state.scan = drawing_of(case)
    return state.scan


@cache
def _sample(name: str) -> Sketch:
    drawing = sample(_CLOCK_SAMPLES[name]) if name in _CLOCK_SAMPLES else sample_sketch(name)
    return Sketch(f"A generated {name}, with simulated times", drawing)


@st.cache_resource(show_spinner=False)
def _sample_case(score: int) -> Case:
    settings = Settings()
    with engine.turn() as networks:
        return score_drawing(sample(score), Origin("sample"), settings, networks.reader(settings.reader))[0]


def sketch_bar(work: Workspace) -> None:
    state = work.clock.sketching
    with st.container(horizontal=True, vertical_alignment="center"):
        if work.clock.case and state.chosen:
            st.button("The current clock", on_click=work.later(state.choose, None))
        name = st.menu_button("Samples", [*_CLOCK_SAMPLES, *SKETCHES], format_func=str.capitalize)
        if name:
            state.choose(_sample(name))
            st.rerun()
        st.button("Draw anything", on_click=work.later(setattr, state, "drawing_now", True))
        with st.popover("Load a file"):
            uploads.uploader(work, "sketch_file", "Quick, Draw! ndjson, other strokes, or an image", _load)
        if state.file and state.file[1].pages > 1:
            binding = bound(work.clock, "record", state.record, work.later(_open_record, work))
            st.number_input("Record", 1, state.file[1].pages, label_visibility="collapsed", width=130, **binding)
        if state.chosen:
            st.button("Send to Score", on_click=work.later(_send_to_score, work, state.chosen))
        st.text(current(work).name)


def drawing_pad(work: Workspace) -> None:
    st.caption(f"Draw any of: {', '.join(CLASSES)}.")
    pad(work, "sketch", done="Use this sketch")
    st.button("Cancel", on_click=work.later(setattr, work.clock.sketching, "drawing_now", False))


def _load(work: Workspace, key: str) -> None:
    state = work.clock.sketching
    for file in uploads.take(work, key):
        with engine.turn():
            state.file, state.file_bytes = (file.name, open_sketches(file.read())), file.size
        _open_record(work, 1)


def _open_record(work: Workspace, record: int) -> None:
    state = work.clock.sketching
    if state.file is None:
        return
    (name, document), state.record = state.file, record
    with engine.turn():
        drawing = document.load(record - 1)
    state.choose(Sketch(f"{name}, record {record} of {document.pages}" if document.pages > 1 else name, drawing))
    state.file = name, document


def _send_to_score(work: Workspace, sketch: Sketch) -> None:
    recording = work.clock.recordings.get("sketch")

    def score() -> None:
        # A drawing from the pad exists nowhere else, and so counts as unsaved work there.
        if recording and sketch.name == DRAWN_HERE:
            work.clock.recordings["clock"] = recording
            work.clock.date_by(recording)
        opening.open_drawing(work, sketch.drawing, "sample", sketch.name)
        st.switch_page("pages/score.py")

    guard.new_clock(work, then=score)

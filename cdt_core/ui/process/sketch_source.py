"""Choosing the sketch that the Drawing process page shows."""

from dataclasses import dataclass

import streamlit as st

from cdt_core.batch.sketches import drawing_of, open_sketches
from cdt_core.case.case import Case, Origin, Settings
from cdt_core.drawing.drawing import Drawing
from cdt_core.io.limits import MAX_BYTES
from cdt_core.pipeline import score_drawing
from cdt_core.synth.samples import sample
from cdt_core.temporal.classes import CLASSES
from cdt_core.ui import engine
from cdt_core.ui.pad import pad
from cdt_core.ui.workspace import Workspace


@dataclass(frozen=True)
class Chosen:
    """`case` is there when the sketch is a scored clock, whose strokes then have parts."""

    drawing: Drawing
    case: Case | None = None


def choose_sketch(work: Workspace) -> Chosen | None:
    case = work.clock.case
    first = "The current clock" if case else "A generated clock"
    source = st.segmented_control(
        "Sketch", [first, "Draw anything", "Load a file"], default=first, required=True, label_visibility="collapsed"
    )
    if source == "Draw anything":
        return _drawn(work)
    if source == "Load a file":
        return _loaded(work)

    case = case or _sample_case()
    drawing = work.remember(("drawing", case), lambda: drawing_of(case))
    return Chosen(drawing, case)


@st.cache_resource(show_spinner=False)
def _sample_case() -> Case:
    settings = Settings()
    with engine.turn() as networks:
        return score_drawing(sample(1), Origin("sample"), settings, networks.reader(settings.reader))[0]


def _drawn(work: Workspace) -> Chosen | None:
    st.caption(f"Draw any of: {', '.join(CLASSES)}.")
    pad(work, "sketch", done="Classify this sketch")
    return Chosen(work.clock.sketch) if work.clock.sketch else None


def _loaded(work: Workspace) -> Chosen | None:
    label = "Quick, Draw! ndjson, other strokes, or an image"
    file = st.file_uploader(label, key=work.key("sketch_file"), max_upload_size=MAX_BYTES // 2**20)
    if not file:
        return None
    document = work.remember(("document", file.file_id), lambda: open_sketches(file.getvalue()))
    record = st.number_input(f"Record, of {document.pages}", 1, document.pages, width=200) if document.pages > 1 else 1
    return Chosen(work.remember(("record", file.file_id, record), lambda: document.load(record - 1)))

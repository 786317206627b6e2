"""The drawing pad: streamlit-drawable-canvas shows the ink, and web/recorder.js records it with its times."""

from dataclasses import replace
from typing import Literal

import numpy as np
import streamlit as st

from cdt_core.clock.visit import Task
from cdt_core.drawing.drawing import Circle, Drawing
from cdt_core.io.document import Document
from cdt_core.io.stroke_json import from_record
from cdt_core.ui import opening, pairing
from cdt_core.ui.clock import Recording
from cdt_core.ui.components import component
from cdt_core.ui.link import Message
from cdt_core.ui.patient_words import words
from cdt_core.ui.sketch_state import DRAWN_HERE, Sketch
from cdt_core.ui.workspace import Workspace

_SIZE = 600
_TIME, _PRESSURE = 2, 3


def pad(work: Workspace, name: Literal["clock", "copy", "sketch"], done: str, for_patient: bool = False) -> None:
    """It shows the current clock's recording of this name. Pressing `done` arrives at `take_recording`."""
    from streamlit_drawable_canvas import st_canvas  # it can be imported only in a running server

    container = f"pad_{name}"
    recording = work.clock.copy_pad() if name == "copy" else name
    with st.container(key=container, gap="small"):
        st_canvas(
            stroke_width=3,
            stroke_color="#111",
            background_color="#fff",
            update_streamlit=False,
            width=_SIZE,
            height=_SIZE,
            key=work.key(f"canvas_{recording}"),
        )
        data = {
            "name": recording,
            "id": work.clock.id,
            "container": container,
            "size": _SIZE,
            "done": done,
            "isCopy": name == "copy",
            "forPatient": for_patient,
            "circle": name != "sketch" and work.printed_circle,
            "stored": work.clock.recordings.get(recording),
        }
        component("recorder")(key=work.key(f"recorder_{recording}"), data=data)


def take_recording(work: Workspace, message: Message) -> None:
    clock, name, recording = work.clock, message["pad"], message["recording"]
    is_copy = name not in ("clock", "sketch")
    awaits_this_copy = clock.slot and not clock.partner_slot and clock.copy_pads.get(clock.slot.position) == name
    if (name == "clock" and clock.source) or (is_copy and not awaits_this_copy):
        return  # Done was pressed twice
    drawing = _drawing_of(recording)
    clock.recordings[name] = recording
    if name == "sketch":
        if message["done"]:
            clock.sketching.choose(Sketch(DRAWN_HERE, drawing))
        return
    if not is_copy:
        clock.drawing_saved = False
        clock.date_by(recording)
    if message["done"]:
        if work.printed_circle:
            drawing = replace(drawing, printed_circle=Circle(_SIZE / 2, _SIZE / 2, recording["circleRadius"]))
        score = _score_copy if is_copy else _score_command
        score(work, drawing)


def _score_command(work: Workspace, drawing: Drawing) -> None:
    clock = work.clock
    if work.patient_view or clock.own_words:
        clock.words_shown[1] = _words_shown(work, "command")
    opening.open_drawing(work, drawing, "pad", "Drawn on the pad")
    if work.patient_view:
        # With nothing to score, the clinician must first say what became of the command.
        work.patient_view = "copy" if work.copy_follows and clock.slot else "hand_back"


def _score_copy(work: Workspace, drawing: Drawing) -> None:
    clock = work.clock
    assert clock.document and clock.slot
    page = clock.document.pages + 1
    del clock.recordings[clock.copy_pads.pop(clock.slot.position)]
    if drawing.strokes:
        clock.unsaved_copies.add(page)
    clock.words_shown[page] = _words_shown(work, "copy")
    if work.patient_view:
        work.patient_view = "hand_back"
    pairing.take_copy_from(work, Document(1, lambda _: drawing), "Copied on the pad")
    if clock.partner_slot:
        opening.go_to(work, clock.partner_slot.position)


def _words_shown(work: Workspace, task: Task) -> dict[str, str]:
    """By the names of a Visit's fields."""
    return {
        "language": work.language,
        "instruction": words(work, task),
        "done_text": words(work, "done"),
        "hand_back_text": words(work, "hand_back"),
    }


def _drawing_of(recording: Recording) -> Drawing:
    """A recorded point is x, y, time in ms and pressure. Only a pen's pressure means anything."""
    strokes, rows = recording["strokes"], []
    for stroke in strokes:
        table = np.array(stroke["points"], float).T
        table[_TIME] -= strokes[0]["points"][0][_TIME]
        rows.append(table if stroke["device"] == "pen" else table[:_PRESSURE])
    devices = dict.fromkeys(stroke["device"] for stroke in strokes)
    return from_record({"drawing": rows, "device": " and ".join(devices), "undone_strokes": recording["discarded"]})

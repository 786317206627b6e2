"""The drawing pad: streamlit-drawable-canvas shows the ink, and web/recorder.js records it with its times."""

import uuid
from dataclasses import replace
from typing import Literal

import numpy as np
import streamlit as st

from cdt_core.clock.visit import Task
from cdt_core.drawing.drawing import Circle, Drawing
from cdt_core.errors import InputError
from cdt_core.io.document import Document
from cdt_core.io.stroke_json import from_record
from cdt_core.ui import opening, pairing
from cdt_core.ui.clock import Clock, Position, Recording
from cdt_core.ui.components import component
from cdt_core.ui.link import Message
from cdt_core.ui.patient_words import words
from cdt_core.ui.sketch_state import DRAWN_HERE, Sketch
from cdt_core.ui.workspace import Workspace

_SIZE = 600
_TIME, _PRESSURE = 2, 3
_DRAWN_ON_THE_PAD = Position(page=1, number=1)
_AFTER_DONE = "Something was drawn after the drawing had been handed in. It is not part of the result."
_COPY_WAITS = (
    "The patient also drew the copy, which is kept. Once the first clock has a result, press “Add the copy” and "
    "“The patient draws it now”. The copy is then on the pad, ready to be handed in."
)


def pad(work: Workspace, name: Literal["clock", "copy", "sketch"], done: str, for_patient: bool = False) -> None:
    """It shows the current clock's recording of this name. Pressing `done` arrives at `take_recording`."""
    sheet = sheet_name(work.clock, "copy") if name == "copy" else name
    _show(work, name, [sheet], done, for_patient)


def patients_pad(work: Workspace, sheets: list[str]) -> None:
    """One pad for these recordings in turn. Done turns to the next, whether or not the server hears of it."""
    _show(work, "patient", sheets, words(work, "done"), for_patient=True)


def sheet_name(clock: Clock, task: Task) -> str:
    """The name of the recording for this task. No two copies share one."""
    if task == "command":
        return "clock"
    position = _copied_position(clock)
    assert position
    return clock.copy_pads.setdefault(position, f"copy_{uuid.uuid4().hex}")


def _copied_position(clock: Clock) -> Position | None:
    """Whose copy is drawn now. The pad's own drawing can have one before it has been read, or even sent."""
    if clock.source in (None, "pad") and clock.page == _DRAWN_ON_THE_PAD.page:
        return _DRAWN_ON_THE_PAD
    return clock.slot.position if clock.slot else None


def _show(work: Workspace, name: str, sheets: list[str], done: str, for_patient: bool) -> None:
    from streamlit_drawable_canvas import st_canvas  # it can be imported only in a running server

    container = f"pad_{name}"
    with st.container(key=container, gap="small"):
        st_canvas(
            stroke_width=3,
            stroke_color="#111",
            background_color="#fff",
            update_streamlit=False,
            width=_SIZE,
            height=_SIZE,
            key=work.key(f"canvas_{name}"),
        )
        data = {
            "id": work.clock.id,
            "sheets": [
                {"name": sheet, "isCopy": _is_copy(sheet), "stored": work.clock.recordings.get(sheet)}
                for sheet in sheets
            ],
            "container": container,
            "size": _SIZE,
            "done": done,
            "doneIsFinal": name != "sketch",
            "forPatient": for_patient,
            "circle": name != "sketch" and work.printed_circle,
        }
        component("recorder")(key=work.key(f"recorder_{name}"), data=data)


def take_recording(work: Workspace, message: Message) -> None:
    """Keep a sheet as it now stands, and score it if it is done."""
    clock, name, recording = work.clock, message["pad"], message["recording"]
    if not _is_open(clock, name):
        if message["done"]:
            return  # Done was pressed twice
        raise InputError(_AFTER_DONE)
    drawing = _drawing_of(recording)
    clock.recordings[name] = recording
    if name == "sketch":
        if message["done"]:
            clock.sketching.choose(Sketch(DRAWN_HERE, drawing))
        return
    if not _is_copy(name):
        clock.drawing_saved = False
        clock.date_by(recording)
    if message["done"]:
        if work.printed_circle:
            drawing = replace(drawing, printed_circle=Circle(_SIZE / 2, _SIZE / 2, recording["circleRadius"]))
        score = _score_copy if _is_copy(name) else _score_command
        score(work, drawing)


def _is_copy(name: str) -> bool:
    return name not in ("clock", "sketch")


def _is_open(clock: Clock, name: str) -> bool:
    """Whether this recording may still change."""
    if not _is_copy(name):
        return name == "sketch" or not clock.source
    position = _copied_position(clock)
    return position is not None and clock.copy_pads.get(position) == name and not clock.partner_slot


def _score_command(work: Workspace, drawing: Drawing) -> None:
    clock = work.clock
    if work.patient_view or clock.own_words:
        clock.words_shown[1] = _words_shown(work, "command")
    opening.open_drawing(work, drawing, "pad", "Drawn on the pad")
    if work.patient_view:
        # After a blank sheet, the clinician must first say what became of the command. web/sheets.js foresees this.
        work.patient_view = "copy" if work.copy_follows and drawing.strokes else "hand_back"


def _score_copy(work: Workspace, drawing: Drawing) -> None:
    clock, position = work.clock, _copied_position(work.clock)
    if work.patient_view:
        work.patient_view = "hand_back"
    if not clock.slot:
        # The command could not be read, or holds several clocks, so there is nothing yet to pair the copy with.
        if drawing.strokes:
            raise InputError(_COPY_WAITS)
        return
    assert clock.document and position
    page = clock.document.pages + 1
    del clock.recordings[clock.copy_pads.pop(position)]
    if drawing.strokes:
        clock.unsaved_copies.add(page)
    clock.words_shown[page] = _words_shown(work, "copy")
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

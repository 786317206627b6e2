"""The drawing pad: streamlit-drawable-canvas shows the ink, and web/recorder.js records it with its times."""

from dataclasses import replace
from typing import Literal

import numpy as np
import streamlit as st

from cdt_core.drawing.drawing import Circle, Drawing
from cdt_core.io.stroke_json import from_record
from cdt_core.ui import opening
from cdt_core.ui.clock import Recording
from cdt_core.ui.components import component
from cdt_core.ui.link import Message
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.patient import instruction

_SIZE = 600
_TIME, _PRESSURE = 2, 3


def pad(work: Workspace, name: Literal["clock", "sketch"], done: str, for_patient: bool = False) -> None:
    """It shows the current clock's recording of this name. Pressing `done` arrives at `take_recording`."""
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
            "name": name,
            "id": work.clock.id,
            "container": container,
            "size": _SIZE,
            "done": done,
            "forPatient": for_patient,
            "circle": name == "clock" and work.printed_circle,
            "stored": work.clock.recordings.get(name),
        }
        component("recorder")(key=work.key(f"recorder_{name}"), data=data)


def take_recording(work: Workspace, message: Message) -> None:
    clock, name, recording = work.clock, message["pad"], message["recording"]
    if name == "clock" and clock.source:
        return  # Done was pressed twice
    drawing = _drawing_of(recording)
    clock.recordings[name] = recording
    if name == "sketch":
        if message["done"]:
            clock.sketch = drawing
        return
    clock.drawing_saved = False
    if message["done"]:
        if work.printed_circle:
            drawing = replace(drawing, printed_circle=Circle(_SIZE / 2, _SIZE / 2, recording["circleRadius"]))
        if work.patient_view or clock.instruction:
            clock.details = replace(clock.details, instruction=patients_instruction(work))
        opening.open_drawing(work, drawing, "pad", "Drawn on the pad")
        if work.patient_view:
            work.patient_view = "hand_back"


def patients_instruction(work: Workspace) -> str:
    return work.clock.instruction or instruction(work.settings.time, work.printed_circle)


def _drawing_of(recording: Recording) -> Drawing:
    """A recorded point is x, y, time in ms and pressure. Only a pen's pressure means anything."""
    strokes, rows = recording["strokes"], []
    for stroke in strokes:
        table = np.array(stroke["points"], float).T
        table[_TIME] -= strokes[0]["points"][0][_TIME]
        rows.append(table if stroke["device"] == "pen" else table[:_PRESSURE])
    devices = dict.fromkeys(stroke["device"] for stroke in strokes)
    return from_record({"drawing": rows, "device": " and ".join(devices), "undone_strokes": recording["discarded"]})

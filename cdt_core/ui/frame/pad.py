"""The drawing pad: streamlit-drawable-canvas shows the ink, and web/recorder.js records it with its times."""

import streamlit as st

from cdt_core.review.pad import PAD_PX, Sheet, name_of, recording_on, words
from cdt_core.review.workspace import Workspace
from cdt_core.ui.frame.components import component


def pad(work: Workspace, sheet: Sheet, done: str) -> None:
    """The clinician's pad, whose button says `done`."""
    _show(work, sheet, [sheet], done, for_patient=False)


def patients_pad(work: Workspace, sheets: list[Sheet]) -> None:
    """One pad for these sheets in turn. Done turns to the next, whether or not the server hears of it."""
    _show(work, "patient", sheets, words(work, "done"), for_patient=True)


def _show(work: Workspace, name: str, sheets: list[Sheet], done: str, for_patient: bool) -> None:
    from streamlit_drawable_canvas import st_canvas  # it can be imported only in a running server

    container = f"pad_{name}"
    with st.container(key=container, gap="small"):
        st_canvas(
            stroke_width=3,
            stroke_color="#111",
            background_color="#fff",
            update_streamlit=False,
            width=PAD_PX,
            height=PAD_PX,
            key=work.key(f"canvas_{name}"),
        )
        data = {
            "id": work.encounter.id,
            "sheets": [_describe(work, sheet) for sheet in sheets],
            "container": container,
            "size": PAD_PX,
            "done": done,
            "doneIsFinal": name != "sketch",
            "forPatient": for_patient,
            "circle": name != "sketch" and work.printed_circle,
        }
        component("recorder")(key=work.key(f"recorder_{name}"), data=data)


def _describe(work: Workspace, sheet: Sheet) -> dict[str, object]:
    return {"name": name_of(work, sheet), "isCopy": sheet == "copy", "stored": recording_on(work, sheet)}

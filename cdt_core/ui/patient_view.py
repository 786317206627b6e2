"""What the patient sees: the instruction, the pad and Done. Never the score."""

import streamlit as st

from cdt_core.ui import engine, opening, text
from cdt_core.ui.pad import pad
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.patient import instruction

_NOTHING_ELSE = """<style>
[data-testid="stSidebar"], [data-testid="stHeader"] { display: none; }
[data-testid="stMainBlockContainer"] { max-width: 680px; padding-top: 1rem; }
</style>"""


def patient_view(work: Workspace) -> None:
    st.html(_NOTHING_ELSE)
    if work.patient_view == "drawing":
        text.large(work.instruction or instruction(work.settings.time, work.printed_circle))
        drawing = pad("clock", work.clock.id, work.printed_circle, done="Done", tools=False)
        engine.load_in_background()
        if drawing:
            opening.open_drawing(work, drawing, "pad", "Drawn on the pad")
            work.patient_view = "hand_back"
            st.rerun()
        return
    text.large("Thank you. Please hand the device back.")
    # Two steps, so that a second tap meant for Done cannot reveal the score.
    if st.checkbox("I am the clinician") and st.button("Show the result", type="primary"):
        work.patient_view = None
        st.rerun()

"""What the patient sees: the instruction, the pad and Done. Never the score."""

import streamlit as st

from cdt_core.ui import engine, text
from cdt_core.ui.components import asset
from cdt_core.ui.pad import pad, patients_instruction
from cdt_core.ui.workspace import Workspace


def patient_view(work: Workspace) -> None:
    st.html(f"<style>{asset('patient.css')}</style>")
    if work.patient_view == "drawing":
        text.large(patients_instruction(work))
        pad(work, "clock", done="Done", for_patient=True)
        with st.container(key="way_out"), st.popover("Clinician", type="tertiary"):
            _leave(work, "Leave the patient view")
        engine.load_in_background()
    else:
        text.large("Thank you. Please hand the device back.")
        # Two steps, so that a second tap meant for Done cannot reveal the score.
        if st.checkbox("I am the clinician", key=work.key("clinician")):
            _leave(work, "Show the result")


def _leave(work: Workspace, label: str) -> None:
    st.button(label, type="primary", on_click=work.later(setattr, work, "patient_view", None))

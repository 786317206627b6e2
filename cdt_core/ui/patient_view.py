"""What the patient sees: the instruction, any model to copy, the pad and Done. Never the score."""

import streamlit as st

from cdt_core.figures.model_clock import model_clock_svg
from cdt_core.ui import engine, text
from cdt_core.ui.components import asset
from cdt_core.ui.pad import pad
from cdt_core.ui.patient_words import words
from cdt_core.ui.workspace import Workspace


def patient_view(work: Workspace) -> None:
    st.html(f"<style>{asset('patient.css')}</style>")
    if work.patient_view in ("command", "copy"):
        with st.container(key=f"patient_{work.patient_view}"):
            if work.patient_view == "command":
                text.large(words(work, "command"), work.language)
                pad(work, "clock", done=words(work, "done"), for_patient=True)
            else:
                _copy_task(work)
        with st.container(key="way_out"), st.popover("Clinician", type="tertiary"):
            _leave(work, "Leave the patient view")
        engine.load_in_background()
    else:
        text.large(words(work, "hand_back"), work.language)
        # Two steps, so that a second tap meant for Done cannot reveal the score.
        if st.checkbox("I am the clinician", key=work.key("clinician")):
            _leave(work, "Show the result")


def _copy_task(work: Workspace) -> None:
    """patient.css puts the model beside the pad, or above it on a tall screen."""
    text.large(words(work, "copy"), work.language)
    model, paper = st.columns([2, 3], vertical_alignment="center")
    model.image(model_clock_svg(work.settings.time), width="stretch", alt="The clock to copy")
    with paper:
        pad(work, "copy", done=words(work, "done"), for_patient=True)


def _leave(work: Workspace, label: str) -> None:
    st.button(label, type="primary", on_click=work.later(setattr, work, "patient_view", None))

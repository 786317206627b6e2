"""What the patient sees: the instruction, any model to copy, the pad and Done. Never the score.

All the steps that are left go to the browser at once, and web/patient.js goes through them with no server.
`work.patient_view` follows as the messages arrive.
"""

import streamlit as st

from cdt_core.clock.visit import Task
from cdt_core.figures.model_clock import model_clock_svg
from cdt_core.review.pad import Sheet, name_of, words
from cdt_core.review.workspace import Workspace
from cdt_core.ui import engine
from cdt_core.ui.frame import pad
from cdt_core.ui.frame.components import asset, component
from cdt_core.ui.frame.transport import Message


def patient_view(work: Workspace) -> None:
    """Each step has the same elements in the same places, so that a late answer cannot take the pad from the pen."""
    st.html(f"<style>{asset('patient.css')}</style>")
    sheets = {task: name_of(work, task) for task in _tasks_left(work)}
    data = {
        "id": work.encounter.id,
        "language": work.language,
        "sheets": [{"name": name, "task": task, "instruction": words(work, task)} for task, name in sheets.items()],
        "handBack": words(work, "hand_back"),
    }
    with st.container(key="patient_view"):
        component("patient")(key=work.key("patient"), data=data)
        if sheets:
            model, paper = st.container(key="patient_paper").columns([2, 3], vertical_alignment="center")
            if "copy" in sheets:
                model.image(model_clock_svg(work.page_settings.time), width="stretch", alt="The clock to copy")
            with paper:
                pad.patients_pad(work, list[Sheet](sheets))
    engine.load_in_background()


def leave(work: Workspace, message: Message) -> None:
    """It comes through the outbox, behind every stroke, so no result is shown while one is on its way."""
    if message["to"] == work.encounter.id:
        work.patient_view = None


def _tasks_left(work: Workspace) -> list[Task]:
    match work.patient_view:
        case "command" if work.copy_follows:
            return ["command", "copy"]
        case "command" | "copy":
            return [work.patient_view]
    return []

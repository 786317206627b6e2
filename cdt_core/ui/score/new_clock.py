"""The Score page before there is a clock: drawing, uploading, photographing or picking a sample."""

from collections.abc import Callable
from functools import cache, partial

import streamlit as st

from cdt_core.clock.visit import Task
from cdt_core.drawing.raster import draw_page
from cdt_core.figures.canvas import to_png
from cdt_core.records.blank_form import blank_form
from cdt_core.review import commands, load
from cdt_core.review.pad import hand_to_a_new_patient, let_the_patient_draw, words
from cdt_core.review.sources import SourceKind
from cdt_core.review.workspace import Delivery, Workspace
from cdt_core.synth.samples import SAMPLES, sample
from cdt_core.ui.frame import patient_words, uploads
from cdt_core.ui.frame.pad import pad
from cdt_core.ui.frame.widgets import bound_to
from cdt_core.ui.score import welcome

_FORMS: dict[Task, str] = {"command": "Test form", "copy": "Copy form"}
_ABOUT_THE_COPY = "After drawing from memory, the patient copies a clock that is shown. The two are compared."


def ask_for_clock(work: Workspace) -> None:
    """A tab for each way in."""
    welcome.welcome(work)
    ways = _ways_in(work)
    for tab, show in zip(st.tabs(list(ways)), ways.values(), strict=True):
        with tab:
            show(work)


def _ways_in(work: Workspace) -> dict[str, Callable[[Workspace], None]]:
    """A classroom has no patient view, and a browser allows no camera over its plain HTTP."""
    if work.for_teaching:
        return {"Draw": _draw_for_oneself, "Upload": _upload_a_drawing, "Samples": _samples}
    return {"Draw": _draw, "Upload": _upload, "Camera": _camera, "Samples": _samples}


def _draw_for_oneself(work: Workspace) -> None:
    st.text(words(work, "command"))
    pad(work, "command", done="Score this drawing")


def _upload_a_drawing(work: Workspace) -> None:
    uploads.uploader(work, "upload", "A photo or scan of a clock that you drew", partial(_open, source="file"))


def _camera(work: Workspace) -> None:
    st.caption("Lay the sheet flat, upright and whole in the picture.")
    if st.toggle("Turn the camera on", key=work.key("camera_on")):
        key = uploads.key(work, "photo")
        st.camera_input("Photo", key=key, resolution="1080p", on_change=work.later(_open, work, key, "camera"))


def _draw(work: Workspace) -> None:
    left, right = st.container(key="draw").columns([3, 2], gap="large")
    with left:
        pad(work, "command", done="Score this drawing")
    with right:
        patient_words.language_choice(work, "pad")
        with st.container(horizontal=True):
            st.toggle("Printed circle", **bound_to(work, "printed_circle", work, "printed_circle"))
            st.toggle("Then a copy", help=_ABOUT_THE_COPY, **bound_to(work, "copy_follows", work, "copy_follows"))
        patient_words.words_field(work, "command", "Instruction for the patient", height=110)
        with st.container(horizontal=True):
            st.button(
                "Open the patient view", icon=":material/tablet:", on_click=work.later(hand_to_a_new_patient, work)
            )
            if work.encounter.words_given is not None:
                st.button("Let the patient go on", on_click=work.later(let_the_patient_draw, work, "command"))
        st.caption("The patient view shows only the instruction, the pad and Done. The patient never sees the score.")
        with st.expander("Other words shown to the patient"):
            patient_words.words_field(work, "copy", "Instruction for the copy", height=80)
            patient_words.words_field(work, "done", "The button")
            patient_words.words_field(work, "hand_back", "At the end")
        with st.container():
            if work.encounter.own_words:
                st.caption(f"Your own wording stays in any language. The clock is scored against {work.settings.time}.")
                st.button("Use the standard words", on_click=work.later(_use_the_standard_words, work))


def _use_the_standard_words(work: Workspace) -> None:
    for phrase in work.encounter.own_words:
        work.do(commands.Reword(work.encounter.id, phrase, ""))


def _open(work: Workspace, key: str, source: SourceKind) -> None:
    for file in uploads.take(work, key):
        name = "Camera photo" if source == "camera" else file.name
        work.new_clock(then=partial(load.open_bytes, work, file.read(), name, source))


def _upload(work: Workspace) -> None:
    label = "A scan, photo or PDF; strokes as JSON or CSV; or a visit that you saved as a PDF or a case file"
    uploads.uploader(work, "upload", label, partial(_open, source="file"))
    st.caption("To test on paper, print the form at its actual size. It has any wording of yours from the Draw tab.")
    patient_words.language_choice(work, "form")
    for task, title in _FORMS.items():
        with st.container(horizontal=True):
            for paper in ("A4", "Letter"):
                _offer_form(work, task, paper.lower(), f"{title}, {paper}")


def _offer_form(work: Workspace, task: Task, paper: str, label: str) -> None:
    """It is made when it is pressed, so that wording too long for the page gets its message."""

    def deliver() -> None:
        form = blank_form(work.settings.time, paper, work.language, task, work.encounter.own_words.get(task, ""))
        work.deliver(Delivery(f"clock-form-{task}-{work.language}-{paper}.pdf", "application/pdf", form))

    st.button(label, icon=":material/print:", on_click=work.later(deliver))


@cache
def thumbnails() -> dict[int, bytes]:
    """The samples, as PNGs by score."""
    return {score: to_png(draw_page(sample(score).lines(), 300, 2)) for score in SAMPLES}


def _samples(work: Workspace) -> None:
    st.caption("Generated clocks, not by patients: one for each score at 11:10 (1 is best, 6 is worst).")
    for column, (score, (title, _)) in zip([*st.columns(3), *st.columns(3)], SAMPLES.items(), strict=True):
        column.image(thumbnails()[score], width=190, alt=title)
        column.button(f"{score}: {title}", on_click=welcome.opening(work, score))

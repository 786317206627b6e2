"""The Score page before there is a clock: drawing, uploading, photographing or picking a sample."""

from functools import partial

import streamlit as st

from cdt_core.drawing.raster import draw_page
from cdt_core.figures.canvas import to_png
from cdt_core.io.limits import MAX_BYTES
from cdt_core.records.blank_form import blank_form
from cdt_core.synth.samples import SAMPLES, sample
from cdt_core.ui import guard, opening, uploads
from cdt_core.ui.clock import Source
from cdt_core.ui.pad import pad, patients_instruction
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.patient import instruction


def ask_for_clock(work: Workspace) -> None:
    st.write("Draw or upload a clock to see its Shulman score, pass or fail, and every step that led there.")
    draw, upload, camera, samples = st.tabs(["Draw", "Upload", "Camera", "Samples"])
    with draw:
        _draw(work)
    with upload:
        _upload(work)
    with camera:
        st.caption("Lay the sheet flat, upright and whole in the picture.")
        if st.toggle("Turn the camera on", key=work.key("camera_on")):
            key = uploads.key(work, "photo")
            st.camera_input("Photo", key=key, resolution="1080p", on_change=work.later(_open, work, key, "camera"))
    with samples:
        _samples(work)


def _draw(work: Workspace) -> None:
    left, right = st.container(key="draw").columns([3, 2], gap="large")
    with left:
        pad(work, "clock", done="Score this drawing")
    with right:
        circle_key, words_key = work.key("circle"), work.key("instruction")
        state = st.session_state
        state.update({circle_key: work.printed_circle, words_key: patients_instruction(work)})

        def take_words() -> None:
            typed = state[words_key].strip()
            work.clock.instruction = "" if typed == instruction(work.settings.time, work.printed_circle) else typed

        st.toggle(
            "Printed circle", key=circle_key, on_change=lambda: setattr(work, "printed_circle", state[circle_key])
        )
        st.text_area("Instruction for the patient", key=words_key, height=130, max_chars=600, on_change=take_words)
        with st.container(horizontal=True):
            st.button("Open the patient view", icon=":material/tablet:", on_click=work.later(_to_new_patient, work))
            if work.clock.has_strokes:
                st.button("Let the patient go on", on_click=work.later(setattr, work, "patient_view", "drawing"))
        st.caption("The patient view shows only the instruction, the pad and Done. The patient never sees the score.")
        if work.clock.instruction:
            st.caption(f"This is your own wording. The clock is scored against {work.settings.time}.")


def _to_new_patient(work: Workspace) -> None:
    """On a blank pad. Wording that an earlier drawing was made under is that patient's, and is left behind."""
    clock = work.clock
    wording = "" if clock.instruction == clock.details.instruction else clock.instruction

    def hand_over() -> None:
        work.clock.instruction, work.patient_view = wording, "drawing"

    guard.new_clock(work, then=hand_over)


def _open(work: Workspace, key: str, source: Source) -> None:
    for file in uploads.take(work, key):
        name = "Camera photo" if source == "camera" else file.name
        guard.new_clock(work, then=partial(opening.open_bytes, work, file.read(), name, source))


def _upload(work: Workspace) -> None:
    label, key = "A scan, photo or PDF; strokes as JSON or CSV; or a saved case file", uploads.key(work, "upload")
    st.file_uploader(label, key=key, max_upload_size=MAX_BYTES // 2**20, on_change=work.later(_open, work, key, "file"))
    st.caption("To test on paper, print the form at its actual size.")
    with st.container(horizontal=True):
        for paper in ("A4", "Letter"):
            make = partial(blank_form, work.settings.time, paper.lower())
            st.download_button(
                f"Test form, {paper}", make, f"clock-form-{paper.lower()}.pdf", "application/pdf", on_click="ignore"
            )


@st.cache_resource(show_spinner=False)
def _thumbnails() -> dict[int, bytes]:
    return {score: to_png(draw_page(sample(score).lines(), 300, 2)) for score in SAMPLES}


def _samples(work: Workspace) -> None:
    st.caption("Generated clocks, not by patients: one for each score at 11:10 (1 is best, 6 is worst).")
    for column, (score, (title, _)) in zip([*st.columns(3), *st.columns(3)], SAMPLES.items(), strict=True):
        column.image(_thumbnails()[score], width=190, alt=title)
        column.button(
            f"{score}: {title}", on_click=work.later(guard.new_clock, work, partial(_open_sample, work, score))
        )


def _open_sample(work: Workspace, score: int) -> None:
    opening.open_drawing(work, sample(score), "sample", f"Generated sample {score}: {SAMPLES[score][0]}")

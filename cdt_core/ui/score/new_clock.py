"""The Score page before there is a clock: drawing, uploading, photographing or picking a sample."""

from functools import partial

import streamlit as st

from cdt_core.drawing.raster import draw_page
from cdt_core.figures.canvas import to_png
from cdt_core.io.limits import MAX_BYTES
from cdt_core.records.blank_form import blank_form
from cdt_core.synth.samples import SAMPLES, sample
from cdt_core.ui import opening
from cdt_core.ui.pad import pad
from cdt_core.ui.uploads import take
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
        if st.toggle("Turn the camera on", key=work.key("camera_on")) and (
            photo := st.camera_input("Photo", key=work.key("photo"), resolution="1080p")
        ):
            opening.open_bytes(work, take(photo), "Camera photo")
    with samples:
        _samples(work)
    if work.clock.source:
        st.rerun()


def confirm_then(work: Workspace, label: str, key: str, primary: bool = False, disabled: bool = False) -> bool:
    """A button that starts a new clock, once any unsaved work has been given up on purpose."""
    if not work.clock.unsaved:
        pressed = st.button(label, key=key, type="primary" if primary else "secondary", disabled=disabled)
    else:
        with st.popover(label, disabled=disabled):
            st.write("The current clock has unsaved work. Download its case file first, or it will be lost.")
            pressed = st.button("Discard it and go on", key=work.key(key))
    if pressed:
        work.new_clock()
    return pressed


def _draw(work: Workspace) -> None:
    left, right = st.columns([3, 2], gap="large")
    with right:
        work.printed_circle = st.toggle(
            "Printed circle", st.session_state.get("circle", work.printed_circle), key="circle"
        )
        usual = instruction(work.settings.time, work.printed_circle)
        typed = st.text_area("Instruction for the patient", work.instruction or usual, height=130)
        work.instruction = "" if typed == usual else typed
        if work.instruction:
            st.caption(f"This is your own wording. The clock is scored against {work.settings.time}.")
        if st.button("Open the patient view", icon=":material/tablet:"):
            work.patient_view = "drawing"
            st.rerun()
        st.caption("The patient view shows only the instruction, the pad and Done. The patient never sees the score.")
    with left:
        if drawing := pad("clock", work.clock.id, work.printed_circle, done="Score this drawing"):
            opening.open_drawing(work, drawing, "pad", "Drawn on the pad")


def _upload(work: Workspace) -> None:
    label = "A scan, photo or PDF; strokes as JSON or CSV; or a saved case file"
    if file := st.file_uploader(label, key=work.key("upload"), max_upload_size=MAX_BYTES // 2**20):
        with st.spinner("Reading the clock"):
            opening.open_bytes(work, take(file), file.name)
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
        if column.button(f"{score}: {title}"):
            opening.open_drawing(work, sample(score), "sample", f"Generated sample {score}: {title}")

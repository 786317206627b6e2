"""Running the sanity check live, on the current drawing or an uploaded set."""

from collections.abc import Callable
from itertools import islice

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from cdt_core.batch.jobs import Job
from cdt_core.batch.sketches import drawing_of, staged_sketches
from cdt_core.case.case import Unreadable
from cdt_core.drawing.drawing import Drawing
from cdt_core.errors import InputError
from cdt_core.explain.curves import SanityResult
from cdt_core.explain.plan import SanityPlan
from cdt_core.io.limits import MAX_BYTES
from cdt_core.synth.samples import sample
from cdt_core.temporal.sketch import StagedSketch
from cdt_core.ui import engine, text
from cdt_core.ui.workspace import Workspace

_MAX_SKETCHES = 50


def live_check(work: Workspace, stage: int, order: str) -> SanityResult | None:
    """The last live result of this clock, if there is one."""
    with st.expander("Run the check live"):
        label = f"Sketches to check, up to {_MAX_SKETCHES}. Without any, the current clock or a generated one is used."
        files = st.file_uploader(
            label, accept_multiple_files=True, key=work.key("sanity_files"), max_upload_size=MAX_BYTES // 2**20
        )
        seeds = st.slider("Randomisation seeds", 1, 5, 1, width=300)
        if st.button(f"Run at the {stage}% stage", type="primary"):
            try:
                work.clock.live_sanity = _run(work, files, stage, order, seeds)
            except InputError as error:
                text.notice(str(error), "error")
    return work.clock.live_sanity


def _run(work: Workspace, files: list[UploadedFile], percent: int, order: str, seeds: int) -> SanityResult:
    bar = st.progress(0.0, "Randomising layer by layer")
    with engine.turn() as networks:
        stage = networks.classifier.stage
        if files:
            sketches = _uploaded(files, stage)
        else:
            sketches = [stage(drawing_of(work.clock.case) if work.clock.case else sample(1))]
        if not any(percent in sketch.percents for sketch in sketches):
            raise InputError(f"There is no sketch with a {percent}% stage. A scan has only the 100% stage.")
        result = networks.sanity(sketches, SanityPlan(stages=(percent,), orders=(order,), seeds=seeds), bar.progress)
    bar.empty()
    return result


def _uploaded(files: list[UploadedFile], stage: Callable[[Drawing], StagedSketch]) -> list[StagedSketch]:
    records = (record for file in files for record in staged_sketches(Job(file.name, file.getvalue), stage))
    sketches = []
    for origin, one in islice(records, _MAX_SKETCHES):
        if isinstance(one, Unreadable):
            text.notice(f"{origin.source}, record {origin.page}: {one.error}", "warning")
        else:
            sketches.append(one)
    return sketches

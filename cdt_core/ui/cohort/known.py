"""Known scores: their scale, and adding them to a cohort that has been scored."""

import streamlit as st

from cdt_core.batch.known_scores import add_known_scores
from cdt_core.clock.scale import SHULMAN_1993, SHULMAN_2000, Scale
from cdt_core.io.archive import Member
from cdt_core.ui import text, uploads
from cdt_core.ui.cohort.columns import MAX_MANIFEST_MB, choose_columns
from cdt_core.ui.cohort_desk import Desk
from cdt_core.ui.widgets import bound, one_of
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.verdict import direction

_SCALES = {SHULMAN_1993: "Shulman 1993", SHULMAN_2000: "Shulman 2000"}


def ask_for_the_scale(desk: Desk) -> None:
    """Nothing is assumed: scores of 1 to 5 fit both, and mean the opposite."""
    cohort = desk.cohort

    def take(scale: Scale) -> None:
        cohort.scale, desk.cell = scale, None
        cohort.revision += 1

    st.radio(
        "Which way do your known scores run?",
        format_func=lambda scale: f"{direction(scale)} ({_SCALES[scale]})",
        horizontal=True,
        **one_of(_SCALES, bound(desk, "scale", cohort.scale, take)),
    )


def ask_for_known_scores(work: Workspace, desk: Desk) -> None:
    st.write(
        "Add or replace known scores from a spreadsheet, or choose them one at a time in the table of clocks. "
        "Nothing is scored again, and your reviews stay."
    )
    key = uploads.key(work, "known_scores")
    file = st.file_uploader(
        "A CSV or .xlsx that lists files or ids, and scores", key=key, max_upload_size=MAX_MANIFEST_MB
    )
    if file:
        read_listing = choose_columns(Member(file.name, file.size, file.getvalue), needs_files=False)
        if st.button("Use these scores", type="primary"):
            listing = read_listing()
            outcome, problems = add_known_scores(desk.cohort, listing)
            sentences = [f'From the column "{listing.used["score"]}":', outcome, *listing.cautions]
            desk.known_scores_outcome = " ".join(sentences), problems
            desk.cell = None
            uploads.take(work, key)
            st.rerun()
    elif desk.known_scores_outcome:
        outcome, problems = desk.known_scores_outcome
        text.notice(outcome, "warning" if problems else "note")
        if problems:
            text.table(["Left out"], ([problem] for problem in problems))

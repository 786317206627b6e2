"""Known scores: their scale, and adding them to a cohort that has been scored."""

import streamlit as st

from cdt_core.batch.known_scores import Plan, apply_plan, plan_sheet
from cdt_core.clock.scale import SHULMAN_1993, SHULMAN_2000, Scale
from cdt_core.io.archive import Member
from cdt_core.io.manifest import Manifest
from cdt_core.review.cohort_view import CohortView
from cdt_core.review.workspace import Workspace
from cdt_core.ui.cohort import labels
from cdt_core.ui.cohort.columns import MAX_MANIFEST_MB, choose_columns
from cdt_core.ui.frame import text, uploads
from cdt_core.ui.frame.widgets import bound, one_of
from cdt_core.wording.phrases import counted
from cdt_core.wording.verdict import direction

_SCALES = {SHULMAN_1993: "Shulman 1993", SHULMAN_2000: "Shulman 2000"}


def ask_for_the_scale(view: CohortView) -> None:
    """Nothing is assumed: scores of 1 to 5 fit both, and mean the opposite."""
    cohort = view.cohort

    def take(scale: Scale) -> None:
        cohort.scale = scale
        view.let_go_of_rows()
        cohort.revision += 1

    st.radio(
        "Which way do your known scores run?",
        format_func=lambda scale: f"{direction(scale)} ({_SCALES[scale]})",
        horizontal=True,
        **one_of(_SCALES, bound(view, "scale", cohort.scale, take)),
    )


def ask_for_known_scores(work: Workspace, view: CohortView) -> None:
    """A sheet changes nothing until its changes have been listed, and the user has pressed for them."""
    st.write(
        "Add or replace known scores and ids from a spreadsheet, or choose scores one at a time in the table. "
        "Nothing is scored again, and your reviews stay."
    )
    key = uploads.key(work, "known_scores")
    file = st.file_uploader(
        "A CSV or .xlsx that lists files or ids, and scores", key=key, max_upload_size=MAX_MANIFEST_MB
    )
    if file:
        choice = choose_columns(Member(file.name, file.size, file.getvalue), needs_files=False)
        if not choice.request:
            _offer(work, view, choice.read(), key, file.file_id)
    elif view.applied_plan:
        text.notice(f"Done. {view.applied_plan.summary}")
        _show(view, view.applied_plan, "Was")


def _offer(work: Workspace, view: CohortView, sheet: Manifest, upload_key: str, file_id: str) -> None:
    plan = plan_sheet(view.cohort, sheet)
    with st.container():
        if plan.other_ids:
            rows = counted(plan.other_ids, "row has", "rows have")
            label = f"{rows} another id than the cohort. Replace the cohort's ids with the sheet's"
            if st.checkbox(label, key=f"replace_ids_{file_id}"):
                plan = plan_sheet(view.cohort, sheet, replace_ids=True)
    opening = f"Nothing has changed yet. {plan.summary}" if plan.changes else "This sheet would change nothing."
    text.notice(" ".join([opening, *sheet.cautions]), "warning" if plan.left_out else "note")

    def use() -> None:
        # A second press finds the file already taken.
        if upload_key == uploads.key(work, "known_scores"):
            apply_plan(view.cohort, plan)
            view.applied_plan = plan
            view.let_go_of_rows()
            uploads.take(work, upload_key)

    # Another list of changes has another button, so that a press is never for changes that were not on the screen.
    key = f"use_sheet_{hash((file_id, *plan.changes))}"
    st.button("Make these changes", type="primary", key=key, disabled=not plan.changes, on_click=work.later(use))
    _show(view, plan, "Now")


def _show(view: CohortView, plan: Plan, old_heading: str) -> None:
    if plan.left_out:
        text.table(["Left out, or to check"], ([sentence] for sentence in plan.left_out))
    rows = []
    # What is overwritten comes first.
    for change in sorted(plan.changes, key=lambda change: not change.old):
        name = f"Row {change.index + 1}: {labels.file_name(view.cohort, change.index)}"
        rows.append([name, change.what, change.old or "(none)", change.new or "(none)", change.remark])
    if rows:
        text.table(["Clock", "What", old_heading, "From the sheet", ""], rows)

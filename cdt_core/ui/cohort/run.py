"""Scoring a cohort's files, stopping, and what can be done with the cohort as a whole."""

import datetime
from functools import partial

import streamlit as st

from cdt_core.batch import cohort_file
from cdt_core.batch.results_csv import stroke_rows_csv, strokes_header, to_csv
from cdt_core.review import rows
from cdt_core.review.cohort_view import CohortView
from cdt_core.review.workspace import Delivery, Saving, Workspace
from cdt_core.ui import engine
from cdt_core.ui.cohort import pdfs
from cdt_core.ui.frame import text
from cdt_core.wording.phrases import counted
from cdt_core.wording.review import READER_WORDS, SCHEME_WORDS
from cdt_core.wording.verdict import own_limits_in_words


def score_remaining(work: Workspace, view: CohortView) -> None:
    """Leaving the page pauses the work, and coming back goes on with it."""
    cohort, bar = view.cohort, st.empty()
    st.button("Stop, and keep what is done", on_click=work.later(setattr, view, "stopped", True))
    while cohort.waiting:
        bar.progress(cohort.done / len(cohort.jobs), f"Scoring {cohort.done + 1} of {len(cohort.jobs)}")
        with engine.turn() as networks:
            cohort.score_next(networks.reader(cohort.settings.reader))
    st.rerun()


def describe(work: Workspace, view: CohortView) -> None:
    cohort, used = view.cohort, view.cohort.settings
    sentences = [
        f"Scored with the {READER_WORDS[used.reader]} reader and {SCHEME_WORDS[used.scheme]}, against {used.time} "
        "unless a manifest gives the time.",
        own_limits_in_words(used.limits.changes()),
        cohort.manifest_note,
    ]
    text.small(" ".join(filter(None, sentences)))
    with st.container():
        if work.row and work.shown and work.shown.awaits_signature:
            text.notice(
                f"The override of row {work.row.index + 1} is not signed, so the table and its files have the rules' "
                "score. Sign it on the Score page.",
                "warning",
            )
    with st.container(horizontal=True, vertical_alignment="center"):
        if cohort.waiting:
            waiting = counted(cohort.waiting, "file is", "files are")
            text.notice(f"The run was stopped. {waiting} not scored yet.", "warning")
            st.button("Score the rest", on_click=work.later(setattr, view, "stopped", False))


def offer_files(work: Workspace, view: CohortView) -> None:
    is_saving = any(delivery.may_be_large and delivery.saving for delivery in work.deliveries.values())
    icon = "spinner" if is_saving else ":material/save:"
    st.button(
        "Save the cohort", icon=icon, key="save_cohort", disabled=is_saving, on_click=work.later(_save, work, view)
    )
    st.button("Export CSV", icon=":material/download:", on_click=work.later(_export, work, view))
    if any(row.now.line.get("strokes") for row in view.cohort.rows):
        st.button("Strokes CSV", icon=":material/download:", on_click=work.later(_export_strokes, work, view))
    pdfs.offer(work, view)
    st.button("New cohort", on_click=work.later(rows.discard_the_cohort, work))


def _saving(view: CohortView) -> Saving:
    """A change that is made while the file is on its way stays unsaved."""
    set_saved_revision = partial(setattr, view, "saved_revision")
    return Saving(partial(set_saved_revision, view.cohort.revision), partial(set_saved_revision, None))


def _save(work: Workspace, view: CohortView) -> None:
    name, data = f"cohort_{datetime.date.today()}{cohort_file.SUFFIX}", cohort_file.dump(view.cohort)
    work.deliver(Delivery(name, "application/octet-stream", data, _saving(view), may_be_large=True))


def _export(work: Workspace, view: CohortView) -> None:
    """The table cannot be opened here again, so it counts as saving only while there is no review to lose."""
    data = to_csv(view.cohort.lines_by_file())
    work.deliver(Delivery("cohort.csv", "text/csv", data, None if view.has_reviews else _saving(view)))


def _export_strokes(work: Workspace, view: CohortView) -> None:
    data = strokes_header() + b"".join(map(stroke_rows_csv, view.cohort.lines_by_file()))
    work.deliver(Delivery("cohort_strokes.csv", "text/csv", data))

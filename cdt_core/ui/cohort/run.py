"""Scoring a cohort's files, stopping, and what can be done with the cohort as a whole."""

import datetime

import streamlit as st

from cdt_core.batch import cohort_file
from cdt_core.batch.results_csv import stroke_rows_csv, strokes_header, to_csv
from cdt_core.ui import engine, guard, text, unsaved
from cdt_core.ui.cohort_desk import Desk
from cdt_core.ui.workspace import Delivery, Workspace
from cdt_core.wording.phrases import counted
from cdt_core.wording.review import READER_WORDS
from cdt_core.wording.verdict import own_limits_in_words


def score_remaining(work: Workspace, desk: Desk) -> None:
    """Leaving the page pauses the work, and coming back goes on with it."""
    cohort, bar = desk.cohort, st.empty()
    st.button("Stop, and keep what is done", on_click=work.later(setattr, desk, "stopped", True))
    while cohort.waiting:
        bar.progress(cohort.done / len(cohort.jobs), f"Scoring {cohort.done + 1} of {len(cohort.jobs)}")
        with engine.turn() as networks:
            cohort.score_next(networks.reader(cohort.settings.reader))
    st.rerun()


def describe(work: Workspace, desk: Desk) -> None:
    cohort, used = desk.cohort, desk.cohort.settings
    sentences = [
        f"Scored with the {READER_WORDS[used.reader]} reader and the {used.scheme} scheme, against {used.time} "
        "unless a manifest gives the time.",
        own_limits_in_words(used.limits.changes()),
        cohort.manifest_note,
    ]
    text.small(" ".join(filter(None, sentences)))
    with st.container(horizontal=True, vertical_alignment="center"):
        if cohort.waiting:
            waiting = counted(cohort.waiting, "file is", "files are")
            text.notice(f"The run was stopped. {waiting} not scored yet.", "warning")
            st.button("Score the rest", on_click=work.later(setattr, desk, "stopped", False))


def offer_files(work: Workspace, desk: Desk) -> None:
    cohort = desk.cohort

    def saved_cohort() -> bytes:
        with work.lock:
            data, desk.saved_revision = cohort_file.dump(cohort), cohort.revision
        return data

    # It holds the uploads, and so may be too large for the connection that carries the other downloads.
    name = f"cohort_{datetime.date.today()}{cohort_file.SUFFIX}"
    st.download_button(
        "Save the cohort", saved_cohort, name, "application/octet-stream", icon=":material/save:",
        key=f"save_{cohort.id}",
    )  # fmt: skip
    st.button("Export CSV", icon=":material/download:", on_click=work.later(_export, work, desk))
    if any(row.now.line.get("strokes") for row in cohort.rows):
        st.button("Strokes CSV", icon=":material/download:", on_click=work.later(_export_strokes, work, desk))
    st.button("New cohort", on_click=work.later(_new_cohort, work))


def _export(work: Workspace, desk: Desk) -> None:
    """The table cannot be opened here again, so it counts as saving only while there is no review to lose."""
    revision = desk.cohort.revision

    def mark_saved() -> None:
        desk.saved_revision = revision

    data = to_csv(desk.cohort.lines_by_file())
    work.deliver(Delivery("cohort.csv", "text/csv", data, None if desk.has_reviews else mark_saved))


def _export_strokes(work: Workspace, desk: Desk) -> None:
    data = strokes_header() + b"".join(map(stroke_rows_csv, desk.cohort.lines_by_file()))
    work.deliver(Delivery("cohort_strokes.csv", "text/csv", data))


def _new_cohort(work: Workspace) -> None:
    has_a_row_open = work.clock.cohort_row is not None

    def discard() -> None:
        if has_a_row_open:
            work.new_clock()
        work.desk = None

    guard.discarding(work, unsaved.in_tab(work) if has_a_row_open else unsaved.in_cohort(work), discard)

"""Scoring a cohort's files, stopping, and what can be done with the cohort as a whole."""

import datetime
from collections.abc import Callable
from functools import partial

import streamlit as st

from cdt_core.batch import cohort_file
from cdt_core.batch.results_csv import stroke_rows_csv, strokes_header, to_csv
from cdt_core.ui import engine, guard, text, unsaved
from cdt_core.ui.cohort_desk import Desk
from cdt_core.ui.workspace import Delivery, Workspace
from cdt_core.wording.phrases import counted
from cdt_core.wording.review import READER_WORDS, SCHEME_WORDS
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
        f"Scored with the {READER_WORDS[used.reader]} reader and {SCHEME_WORDS[used.scheme]}, against {used.time} "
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
    is_saving = any(delivery.may_be_large for delivery in work.deliveries.values())
    icon = "spinner" if is_saving else ":material/save:"
    st.button(
        "Save the cohort", icon=icon, key="save_cohort", disabled=is_saving, on_click=work.later(_save, work, desk)
    )
    st.button("Export CSV", icon=":material/download:", on_click=work.later(_export, work, desk))
    if any(row.now.line.get("strokes") for row in desk.cohort.rows):
        st.button("Strokes CSV", icon=":material/download:", on_click=work.later(_export_strokes, work, desk))
    st.button("New cohort", on_click=work.later(_new_cohort, work))


def _marking_saved(desk: Desk) -> Callable[[], None]:
    """For a file's arrival. A change that is made while the file is on its way stays unsaved."""
    return partial(setattr, desk, "saved_revision", desk.cohort.revision)


def _save(work: Workspace, desk: Desk) -> None:
    name, data = f"cohort_{datetime.date.today()}{cohort_file.SUFFIX}", cohort_file.dump(desk.cohort)
    work.deliver(Delivery(name, "application/octet-stream", data, _marking_saved(desk), may_be_large=True))


def _export(work: Workspace, desk: Desk) -> None:
    """The table cannot be opened here again, so it counts as saving only while there is no review to lose."""
    data = to_csv(desk.cohort.lines_by_file())
    work.deliver(Delivery("cohort.csv", "text/csv", data, None if desk.has_reviews else _marking_saved(desk)))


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

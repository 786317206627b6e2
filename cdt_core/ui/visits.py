"""The Visits page's files and table."""

import datetime
from dataclasses import replace

import streamlit as st

from cdt_core.case import case_file
from cdt_core.case.case import Case
from cdt_core.case.visits import History, history_of
from cdt_core.errors import InputError
from cdt_core.figures.canvas import data_url, to_jpeg
from cdt_core.figures.marked_clock import marked_pixels
from cdt_core.figures.score_history import score_history_png
from cdt_core.records.kinds import file_name
from cdt_core.records.visits_pdf import visits_pdf
from cdt_core.records.visits_table import column_heading, visit_rows, visit_warnings
from cdt_core.ui import text, uploads
from cdt_core.ui.workspace import Delivery, Workspace

_PICTURE_PX = 340
_MAX_FILE_BYTES = 20 * 2**20


def ask_for_visits(work: Workspace) -> None:
    label = "Add case files (.cdt.json) of one patient. They are saved from the Score page."
    uploads.uploader(work, "visits", label, _add_visits, _MAX_FILE_BYTES, several=True)


def _add_visits(work: Workspace, uploader_key: str) -> None:
    """Case files to compare. They belong to the current clock, and so leave with it."""
    faults = []
    for file in uploads.take(work, uploader_key):
        try:
            if not case_file.is_case_file(file.read()):
                raise InputError("This is not a case file.")
            work.clock.visits += [
                (file.name, case.with_noted_circle()) for case in case_file.load(file.read(), file.name)
            ]
        except InputError as error:
            faults.append(f"{file.name}: {error}")
    if faults:
        raise InputError(" ".join(faults))


def show_history(work: Workspace) -> None:
    clock = work.clock
    current = [("the current clock", review.case) for review in clock.visit_reviews.values()]
    named = (*current, *clock.visits)
    if not named:
        return
    history = history_of(named)
    with st.container(horizontal=True):
        st.button("Download as one PDF", icon=":material/download:", on_click=work.later(_deliver, work, history))
        if clock.visits:
            st.button("Clear these files", on_click=work.later(clock.visits.clear))
    of_several_people = any(column.odd_patient for column in history.columns)
    for index, warning in enumerate(visit_warnings(history)):
        text.notice(warning, "error" if of_several_people and index == 0 else "warning")
    plot, pictures = work.remember(
        ("visits", named), lambda: (score_history_png(history), [_marked(one.case) for one in history.columns])
    )
    if plot:
        st.image(plot, width=800, alt="The score across dates")
    rows: list[list[text.Content]] = [["", *pictures]]
    for heading, cells in visit_rows(history).items():
        rows.append([heading, *(text.Pill(cell.text, cell.colour) if cell.colour else cell.text for cell in cells)])
    marked = [number for number, column in enumerate(history.columns, 1) if column.odd_patient]
    text.table(["", *map(column_heading, history.columns)], rows, marked)
    st.caption("A fault is new or gone against the last earlier clock of the same patient, task, reader and scheme.")


def _marked(case: Case) -> text.Picture:
    pixels = marked_pixels(case, _PICTURE_PX)
    return text.Picture(data_url(to_jpeg(pixels), "image/jpeg"), "The clock, with its faults marked")


def _deliver(work: Workspace, history: History) -> None:
    """The file is named by the patient only if every clock is theirs."""
    visit = replace(history.columns[-1].case.visit, date=datetime.date.today(), task="command")
    if any(column.odd_patient for column in history.columns):
        visit = replace(visit, patient_reference="")
    work.deliver(Delivery(file_name(visit, "_visits.pdf"), "application/pdf", visits_pdf(history)))

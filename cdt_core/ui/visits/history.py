"""The Visits page's files and table."""

import datetime
from dataclasses import replace

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.case.visits import History, history_of
from cdt_core.errors import InputError
from cdt_core.figures.canvas import data_url, to_jpeg
from cdt_core.figures.marked_clock import marked_pixels
from cdt_core.figures.score_history import score_history_png
from cdt_core.records.dates import date_in_words
from cdt_core.records.kinds import file_name
from cdt_core.records.visits_pdf import visits_pdf
from cdt_core.records.visits_table import column_heading, visit_rows, visit_warnings
from cdt_core.review.visits import VisitFile
from cdt_core.review.workspace import Delivery, Workspace
from cdt_core.ui.frame import text, uploads

_PICTURE_PX = 340
_MAX_FILE_BYTES = 20 * 2**20


def ask_for_visits(work: Workspace) -> None:
    """The uploader, whose files stay until they are removed."""
    label = "Add case files (.cdt.json) of one patient. They are saved from the Score page."
    uploads.uploader(work, "visits", label, _add_visits, _MAX_FILE_BYTES, several=True)


def _add_visits(work: Workspace, uploader_key: str) -> None:
    faults = []
    for file in uploads.take(work, uploader_key):
        try:
            work.visits = work.visits.with_file(VisitFile.read(file.read(), file.name))
        except InputError as error:
            faults.append(f"{file.name}: {error}")
    if faults:
        raise InputError(" ".join(faults))


def _remove(work: Workspace, *files: VisitFile) -> None:
    work.visits = work.visits.without(*files)


def _list_files(work: Workspace) -> None:
    with st.expander(f"Remove a file ({len(work.visits.files)} added)", key="visit_files"):
        for file in work.visits.files:
            visit = file.cases[0].visit
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button("Remove", key=f"remove_{file.id}", on_click=work.later(_remove, work, file))
                st.text(f"{file.name} ({visit.patient_reference or 'no reference'}, {date_in_words(visit)})")


def _offer_the_current_clock(work: Workspace) -> None:
    encounter = work.encounter

    def vouch() -> None:
        work.visits = replace(work.visits, vouched_for=encounter.id)

    if reference := encounter.details.reference:
        why = f"its patient reference, {reference}, is not that of these files"
    else:
        why = "it has no patient reference"
    with st.container(horizontal=True, vertical_alignment="center"):
        text.notice(f"The current clock is left out, since {why}.", "warning")
        st.button("Show it all the same", on_click=work.later(vouch))


def show_history(work: Workspace) -> None:
    """The plot and the table, with any warnings above them."""
    files, named = work.visits.files, work.visits.named_cases(work.encounter)
    if not named:
        return
    history = history_of(named)
    with st.container(horizontal=True):
        st.button("Download as one PDF", icon=":material/download:", on_click=work.later(_deliver, work, history))
        if files:
            st.button("Clear these files", on_click=work.later(_remove, work, *files))
    with st.container():
        if files:
            _list_files(work)
        if not work.visits.takes_in(work.encounter):
            _offer_the_current_clock(work)
        elif any(held.awaits_signature for held in work.encounter.cases):
            text.notice("The current clock has the rules' score here, since its override is not signed.", "warning")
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
    cases = tuple(column.case for column in history.columns)
    work.deliver(Delivery(file_name(visit, "_visits.pdf"), "application/pdf", visits_pdf(history), made_from=cases))

"""The Visits page's plot and table, of one patient."""

import datetime
from dataclasses import replace

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.case.visits import History, history_of
from cdt_core.figures.canvas import data_url, to_jpeg
from cdt_core.figures.marked_clock import marked_pixels
from cdt_core.figures.score_history import score_history_png
from cdt_core.records.kinds import file_name
from cdt_core.records.visits_pdf import visits_pdf
from cdt_core.records.visits_table import KEY, Cell, column_heading, visit_rows, visit_warnings
from cdt_core.review.visits import Patient
from cdt_core.review.workspace import Delivery, Workspace
from cdt_core.ui.frame import text

_PICTURE_PX = 340


def history_shown(work: Workspace) -> History | None:
    """None while there is no clock to show."""
    visits = work.visits
    named = visits.named_cases(work.encounter)
    if not named:
        return None
    disputed = [clock.name for clock in visits.clocks_shown(work.encounter) if visits.under_other_references(clock)]
    return replace(history_of(named), disputed=tuple(dict.fromkeys(disputed)))


def offer_the_pdf(work: Workspace, history: History) -> None:
    """Of the history that is on the screen."""
    st.button("Download as one PDF", icon=":material/download:", on_click=work.later(_deliver, work, history))


def show_history(work: Workspace, history: History) -> None:
    """The plot, the table and its key, with any warnings above them."""
    with st.container():
        _show_warnings(work, history)
    named = work.visits.named_cases(work.encounter)
    plot, pictures = work.remember(
        ("visits", named), lambda: (score_history_png(history), [_marked(one.case) for one in history.columns])
    )
    if plot:
        st.image(plot, width=800, alt="The score across dates")
    rows: list[list[text.Content]] = [["", *pictures]]
    for heading, cells in visit_rows(history).items():
        rows.append([heading, *map(_content, cells)])
    marked = [number for number, column in enumerate(history.columns, 1) if column.odd_patient]
    text.table(["", *map(column_heading, history.columns)], rows, marked)
    st.subheader("Key", anchor=False)
    text.key((_content(sign), meaning) for sign, meaning in KEY)


def _show_warnings(work: Workspace, history: History) -> None:
    visits, encounter = work.visits, work.encounter
    patient = visits.shown(encounter)
    if patient and not visits.takes_in(encounter):
        _offer_the_current_clock(work, patient)
    elif any(held.awaits_signature for held in encounter.cases):
        text.notice("The current clock has the rules' score here, since its override is not signed.", "warning")
    if patient and not patient.reference:
        text.notice(
            "This record has no patient reference, so it is shown by itself. To compare it with others, open it on "
            "the Score page, give it a reference, and save it again."
        )
    of_several_people = any(column.odd_patient for column in history.columns)
    for index, warning in enumerate(visit_warnings(history)):
        text.notice(warning, "error" if of_several_people and index == 0 else "warning")
    # The warnings go into the PDF too, which must not name another patient.
    for clock in visits.clocks_shown(encounter):
        for twin in visits.under_other_references(clock):
            text.small(
                f"The drawing in {clock.name} is also in {twin.name}, under {twin.case.visit.patient_reference}."
            )


def _offer_the_current_clock(work: Workspace, shown: Patient) -> None:
    encounter = work.encounter

    def vouch() -> None:
        if work.visits.shown(encounter) == shown:  # a choice of another patient may have overtaken this press
            work.visits = replace(work.visits.choosing(shown), vouched_for=encounter.id)

    if reference := encounter.details.reference:
        why = f"its patient reference, {reference}, is not that of the files shown"
    else:
        why = "it has no patient reference"
    with st.container(horizontal=True, vertical_alignment="center"):
        text.notice(f"The current clock is left out, since {why}.", "warning")
        # One who has records of their own here is surely someone else.
        if work.visits.patient_of(encounter) is None:
            st.button("Show it all the same", on_click=work.later(vouch))


def _content(cell: Cell) -> text.Pill | str:
    return text.Pill(cell.text, cell.colour) if cell.colour else cell.text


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

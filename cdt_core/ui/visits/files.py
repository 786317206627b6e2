"""The Visits page's files: adding them, what was left out, and choosing the patient."""

from collections import defaultdict

import streamlit as st

from cdt_core.batch.cohort_upload import MAX_COHORT_BYTES
from cdt_core.errors import InputError
from cdt_core.records.dates import date_in_words
from cdt_core.review.visit_files import VisitFile, read_all
from cdt_core.review.visits import FiledClock, Patient, Visits
from cdt_core.review.workspace import CASE_BYTES, Workspace
from cdt_core.ui import engine
from cdt_core.ui.frame import text, uploads
from cdt_core.ui.frame.widgets import bound, one_of
from cdt_core.ui.retention import store
from cdt_core.wording.phrases import counted

_MAX_CLOCKS = 1500
_CHOOSER_WIDTH_PX = 420


def ask_for_records(work: Workspace) -> None:
    """The uploaders, whose files stay until they are removed."""
    of_files, of_a_folder = st.columns(2)
    with of_files:
        label = "Add PDFs for the chart, case files, or a zip of them"
        uploads.uploader(work, "visits", label, _add, MAX_COHORT_BYTES, several=True)
    with of_a_folder:
        label = "Or add a folder, which may hold many patients"
        uploads.uploader(work, "visits_folder", label, _add, MAX_COHORT_BYTES, several="directory")


def _add(work: Workspace, uploader_key: str) -> None:
    """All or nothing, since a part of a folder could be a part of a patient's history."""
    taken = uploads.take(work, uploader_key)
    if not taken:
        return
    added, clock_count = [], 0
    room = _MAX_CLOCKS - sum(len(file.cases) for file in work.visits.files)
    with engine.turn():
        for file in read_all(taken):
            added.append(file)
            clock_count += len(file.cases) if isinstance(file, VisitFile) else 0
            if clock_count > room:
                raise InputError(
                    f"None of these files was added, since this page holds up to {_MAX_CLOCKS:,} clocks. Add the "
                    "files of fewer patients."
                )
    store().make_room(clock_count * CASE_BYTES, work)
    work.visits = work.visits.with_file(*added)


def choose_patient(work: Workspace) -> None:
    """If the files are of more than one."""
    visits = work.visits
    if len(visits.by_patient) < 2:
        return

    def choose(label: str | None) -> None:
        work.visits = work.visits.choosing(patients.get(label or ""))

    patients = _by_label(visits)
    shown = visits.shown(work.encounter)
    label = next((label for label, patient in patients.items() if patient == shown), None)
    chooser = bound(work, "visits_patient", label, lambda chosen: work.later(choose, chosen)())
    placeholder = f"Choose one of {len(patients)}"
    st.selectbox("Patient", placeholder=placeholder, width=_CHOOSER_WIDTH_PX, **one_of(patients, chooser))


def _by_label(visits: Visits) -> dict[str, Patient]:
    """The browser names a choice by its label, so no two may be alike."""
    patients: dict[str, Patient] = {}
    for patient, clocks in visits.by_patient.items():
        label = _label(patient, clocks)
        patients[f"{label} ({len(patients) + 1})" if label in patients else label] = patient
    return patients


def _label(patient: Patient, clocks: list[FiledClock]) -> str:
    visit = clocks[0].case.visit
    if patient.reference:
        return visit.patient_reference.strip()
    return f"No reference: {clocks[0].files[0].short_name}, {date_in_words(visit)}"


def offer_to_clear(work: Workspace) -> None:
    """Every patient's files, and the list of those that were left out."""
    if work.visits.files or work.visits.left_out:
        st.button("Clear these files", on_click=work.later(setattr, work, "visits", Visits()))


def list_left_out(work: Workspace) -> None:
    """Each cause once, with its files. It is folded away unless there is nothing else to see."""
    left_out = work.visits.left_out
    if not left_out:
        return
    names_by_cause = defaultdict(list)
    for file in left_out:
        names_by_cause[file.cause].append(file.name)
    title = f"{counted(len(left_out), 'file was', 'files were')} left out"
    with st.expander(title, expanded=not work.visits.files, icon=":material/warning:"):
        for cause, names in names_by_cause.items():
            text.notice(cause)
            text.small(", ".join(sorted(names)))


def list_files(work: Workspace) -> None:
    """Those of the patient who is shown, each with a button that removes it."""
    clocks = work.visits.clocks_shown(work.encounter)
    visit_by_file = {file: clock.case.visit for clock in clocks for file in clock.files}
    if not visit_by_file:
        return
    with st.expander(f"Remove a file ({len(visit_by_file)} shown, {len(work.visits.files)} added)", key="visit_files"):
        for file, visit in visit_by_file.items():
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button("Remove", key=f"remove_{file.id}", on_click=work.later(_remove, work, file))
                st.text(f"{file.name} ({visit.patient_reference or 'no reference'}, {date_in_words(visit)})")


def _remove(work: Workspace, file: VisitFile) -> None:
    work.visits = work.visits.without(file)

"""On the Score page: adding a visit's copy, and moving between its two clocks."""

import streamlit as st

from cdt_core.case.command_and_copy import CommandAndCopy
from cdt_core.review import copy_task, pad
from cdt_core.review.encounter import HeldCase
from cdt_core.review.workspace import Workspace
from cdt_core.ui.frame import text, uploads
from cdt_core.wording.verdict import VERDICT_WORDS


def controls(work: Workspace) -> None:
    """For moving between a pair's clocks, or for adding or removing the copy."""
    encounter, shown = work.encounter, work.shown
    if encounter.is_paired:
        for held in encounter.cases:
            st.button(
                f"{held.details.task.capitalize()}: {_standing(held)}",
                type="primary" if held is shown else "secondary",
                key=f"task_{held.id}",
                on_click=work.later(_show, work, held.id),
            )
        if encounter.cases[0].page.source.kind != "case":
            label = "Remove the copy" if copy_task.was_added(encounter) else "Separate them"
            st.button(label, type="tertiary", on_click=work.later(copy_task.take_back, work))
    elif work.wants_copy:
        st.button("Add no copy", on_click=work.later(copy_task.take_back, work))
    elif shown and shown.page.source.document and not work.row:
        with st.popover("Add the copy"):
            _sources_of_a_copy(work, shown)


def _standing(held: HeldCase) -> str:
    if held.awaits_signature:
        return "override not signed"
    verdict = VERDICT_WORDS[held.case.verdict]
    return f"{verdict}, signed" if held.case.sign_off else verdict


def _show(work: Workspace, case_id: str) -> None:
    if held := work.encounter.held(case_id):
        work.show(work.encounter, held)


def _sources_of_a_copy(work: Workspace, held: HeldCase) -> None:
    page = held.page
    st.caption("This clock is then the command, and the two are filed as one visit.")
    for number in range(1, len(page.found) + 1):
        if number != held.number:
            pair_up = work.later(copy_task.pair_on_page, work, page, held.number, number)
            st.button(f"It is clock {number} on this page", on_click=pair_up)
    for number in (page.number + 1, page.number - 1):
        if 1 <= number <= page.source.pages:
            st.button(f"It is on page {number}", on_click=work.later(copy_task.take_from, work, page.source, number))
    st.button("The patient draws it now", on_click=work.later(pad.let_the_patient_draw, work, "copy"))
    uploads.uploader(work, "copy", "It is in another file", _take_file)


def _take_file(work: Workspace, key: str) -> None:
    for file in uploads.take(work, key):
        copy_task.take_from_file(work, file.read(), file.name)


def say_if_waiting(work: Workspace) -> None:
    """While the next clock that is chosen would become the copy."""
    if work.wants_copy:
        command = work.encounter.cases[0]
        place = f"clock {command.number} on page {command.page.number}"
        text.notice(f"The copy is still to come: the next result becomes the copy of {place}. “Add no copy” goes back.")


def comparison(work: Workspace) -> str:
    """What the copy mended. Empty if there is no copy."""
    both = CommandAndCopy.among([held.case for held in work.encounter.cases])
    return both.comparison if both else ""

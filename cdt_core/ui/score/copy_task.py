"""On the Score page: adding a visit's copy, and moving between its two clocks."""

import streamlit as st

from cdt_core.case.command_and_copy import CommandAndCopy
from cdt_core.ui import opening, pairing, text, uploads
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.verdict import VERDICT_WORDS


def controls(work: Workspace) -> None:
    clock = work.clock
    if clock.partner_slot:
        for slot, review in clock.visit_reviews.items():
            case = review.case
            st.button(
                f"{case.visit.task.capitalize()}: {VERDICT_WORDS[case.verdict]}{', signed' if case.sign_off else ''}",
                type="primary" if slot == clock.slot else "secondary",
                key=work.key(f"task_{slot.page}_{slot.number}"),
                on_click=work.later(opening.go_to, work, slot.position),
            )
        if clock.source != "case":
            label = "Remove the copy" if pairing.added_copy(clock) else "Separate them"
            st.button(label, type="tertiary", on_click=work.later(pairing.take_back, work))
    elif clock.copy_wanted_for:
        st.button("Add no copy", on_click=work.later(pairing.take_back, work))
    elif clock.slot and clock.document and clock.source != "cohort":
        with st.popover("Add the copy"):
            _sources_of_a_copy(work, clock.slot.number, clock.document.pages)


def _sources_of_a_copy(work: Workspace, own_number: int, pages: int) -> None:
    clock = work.clock
    st.caption("This clock is then the command, and the two are filed as one visit.")
    for number in range(1, len(clock.on_page) + 1):
        if number != own_number:
            pair_up = work.later(pairing.pair_on_this_page, work, own_number, number)
            st.button(f"It is clock {number} on this page", on_click=pair_up)
    for page in (clock.page + 1, clock.page - 1):
        if 1 <= page <= pages:
            st.button(f"It is on page {page}", on_click=work.later(pairing.take_copy_from_page, work, page))
    st.button("The patient draws it now", on_click=work.later(setattr, work, "patient_view", "copy"))
    uploads.uploader(work, "copy", "It is in another file", _take_file)


def _take_file(work: Workspace, key: str) -> None:
    for file in uploads.take(work, key):
        pairing.take_copy_from_file(work, file.read(), file.name)


def say_if_waiting(work: Workspace) -> None:
    if command := work.clock.copy_wanted_for:
        text.notice(f"The next clock that you open becomes the copy of clock {command.number} on page {command.page}.")


def comparison(work: Workspace) -> str:
    both = CommandAndCopy.among([review.case for review in work.clock.visit_reviews.values()])
    return both.comparison if both else ""

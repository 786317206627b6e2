"""Beside the picture: what to check, confirming or overriding the score, and the records."""

from dataclasses import replace
from functools import partial

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.errors import InputError
from cdt_core.records.kinds import RECORDS
from cdt_core.ui import text
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.remarks import finding_text, note_text, review_reason_text
from cdt_core.wording.review import corrections_in_words
from cdt_core.wording.verdict import INCOMPLETE_READING, LEVEL_WORDS, direction


def things_to_check(work: Workspace, case: Case) -> None:
    for reason in case.assessment.review_reasons if case.needs_review else ():
        text.notice(review_reason_text(reason), "warning")
    if not case.assessment.reading_complete and not case.needs_review:
        text.notice(INCOMPLETE_READING, "warning")
    if doubtful := [numeral.label for numeral in case.reading.clockwise() if numeral.doubtful]:
        text.notice(f"Doubtful numerals, in dashed boxes: {', '.join(doubtful)}.", "warning")
    for words in (*map(finding_text, case.assessment.findings), *map(note_text, case.reading.notes)):
        text.notice(words)
    if case.corrections:
        changes = " ".join(corrections_in_words(case.machine_reading, case.corrections))
        text.notice(f"The machine's own reading scored {case.machine_assessment.score}. {changes}")
    st.button("Undo the last change", icon=":material/undo:", disabled=not work.clock.history, on_click=work.undo)


def sign_off(work: Workspace, case: Case) -> None:
    if case.sign_off:
        st.caption("The result is final. A correction or another setting makes it preliminary again.")
        return
    by_rules = case.assessment.score
    score = st.selectbox(
        f"Final score ({direction()})",
        list(case.assessment.scale.scores),
        by_rules - 1,
        lambda n: f"{n}: {LEVEL_WORDS[n]}",
        key=work.key(f"final_{by_rules}"),
    )
    reason = st.text_input("Reason for overriding", key=work.key("reason"), max_chars=300) if score != by_rules else ""
    if st.button("Confirm the score" if score == by_rules else "Override the score", type="primary"):
        try:
            work.update(case.signed(score, reason))
            st.rerun()
        except InputError as error:
            text.notice(str(error), "error")


def visit_details(work: Workspace, case: Case) -> None:
    keys = {
        name: work.key(name) for name in ("patient_reference", "date", "rater", "task", "circle", "device", "notes")
    }
    st.session_state.update({key: getattr(case.visit, name) for name, key in keys.items()})

    def change() -> None:
        if now := work.clock.case:
            work.update(
                replace(now, visit=replace(now.visit, **{name: st.session_state[key] for name, key in keys.items()}))
            )

    with st.expander("Details for the record (optional)"):
        left, right = st.columns(2)
        left.text_input(
            "Patient reference", key=keys["patient_reference"], max_chars=80, on_change=change, autocomplete="off"
        )
        right.text_input("Rater", key=keys["rater"], max_chars=80, on_change=change)
        left.date_input("Date of the test", key=keys["date"], min_value="1990-01-01", on_change=change)
        right.selectbox("Task", ["command", "copy"], key=keys["task"], on_change=change)
        left.selectbox(
            "Circle",
            ["printed", "free"],
            None,
            key=keys["circle"],
            placeholder=case.conditions.circle,
            on_change=change,
        )
        right.text_input("Device", key=keys["device"], max_chars=80, placeholder="paper, tablet", on_change=change)
        st.text_area("Notes, such as schooling, vision or tremor", key=keys["notes"], max_chars=600, on_change=change)


def downloads(work: Workspace) -> None:
    clock = work.clock

    def write(suffix: str) -> bytes:
        assert clock.case
        return RECORDS[suffix].write(clock.case)

    def mark_saved() -> None:
        clock.saved = clock.case

    with st.container(horizontal=True):
        for suffix, record in RECORDS.items():
            # Only the case file can be opened again, so only it counts as saving.
            on_click = mark_saved if suffix == ".cdt.json" else None
            st.download_button(
                record.title,
                partial(write, suffix),
                f"clock{suffix}",
                record.media_type,
                on_click=on_click,
                icon=":material/download:",
            )
    st.caption("Nothing is kept on the server. The case file reopens here, whole.")

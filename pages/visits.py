"""Visits: one patient's saved cases side by side."""

import streamlit as st

from cdt_core.case.visits import in_date_order
from cdt_core.figures.colours import VERDICT_COLOURS
from cdt_core.ui import shell, text, uploads
from cdt_core.ui.opening import add_visits
from cdt_core.wording.process import process_in_words
from cdt_core.wording.review import conditions_in_words, status_in_words
from cdt_core.wording.verdict import VERDICT_WORDS, describe_score
from cdt_core.wording.visits import visit_warnings

_ACROSS = 3

with shell.page("visits") as work:
    label = "Open several case files (.cdt.json) of one patient. They are saved from the Score page."
    key = uploads.key(work, "visits")
    st.file_uploader(
        label, accept_multiple_files=True, key=key, max_upload_size=20, on_change=work.later(add_visits, work, key)
    )
    cases = in_date_order(work.clock.visits)
    if cases:
        st.button("Clear these visits", on_click=work.later(work.clock.visits.clear))
    references = [case.visit.patient_reference for case in cases]
    for warning in visit_warnings(references, [case.conditions for case in cases]):
        text.notice(warning, "warning")
    for first in range(0, len(cases), _ACROSS):
        for column, case in zip(st.columns(_ACROSS, gap="medium"), cases[first:], strict=False):
            with column:
                st.subheader(str(case.visit.date or "No date"), anchor=False)
                st.image(case.picture, width="stretch", alt="The clock")
                facts: dict[str, str | text.Pill] = {
                    "Verdict": text.Pill(VERDICT_WORDS[case.verdict], VERDICT_COLOURS[case.verdict]),
                    "Score": describe_score(case.score),
                    "Why": case.main_reason,
                    "Status": status_in_words(case.assessment, case.sign_off),
                    "Patient": case.visit.patient_reference,
                    "Rater": case.visit.rater,
                    **conditions_in_words(case.conditions),
                    **(process_in_words(case.process) if case.process else {}),
                    "Notes": case.visit.notes,
                }
                text.table([], ([name, value] for name, value in facts.items() if value))

"""Visits: one patient's saved cases side by side."""

import streamlit as st

from cdt_core.case import case_file
from cdt_core.case.visits import differences, in_date_order
from cdt_core.clock.assessment import describe_score
from cdt_core.errors import UnreadableError
from cdt_core.records.wording import HEADLINE_COLOURS, status_in_words
from cdt_core.ui import shell, text

_ACROSS = 3

with shell.page("visits") as work:
    label = "Open several case files (.cdt.json) of one patient. They are saved from the Score page."
    cases = []
    for file in st.file_uploader(label, accept_multiple_files=True, key=work.key("visits"), max_upload_size=20):
        try:
            if not case_file.is_case_file(file.getvalue()):
                raise UnreadableError("This is not a case file.")
            cases.append(case_file.load(file.getvalue()))
        except UnreadableError as error:
            text.notice(f"{file.name}: {error}", "error")
    cases = in_date_order(cases)
    for warning in differences(cases):
        text.notice(warning, "warning")
    for first in range(0, len(cases), _ACROSS):
        for column, case in zip(st.columns(_ACROSS, gap="medium"), cases[first:], strict=False):
            with column:
                st.subheader(str(case.visit.date or "No date"), anchor=False)
                st.image(case.picture, width="stretch", alt="The clock")
                facts: dict[str, str | text.Pill] = {
                    "Verdict": text.Pill(case.headline, HEADLINE_COLOURS[case.headline]),
                    "Score": describe_score(case.score),
                    "Why": case.main_reason,
                    "Status": status_in_words(case),
                    "Patient": case.visit.patient_reference,
                    "Rater": case.visit.rater,
                    **case.conditions,
                    **(case.process.in_words() if case.process else {}),
                    "Notes": case.visit.notes,
                }
                text.table([], ([name, value] for name, value in facts.items() if value))

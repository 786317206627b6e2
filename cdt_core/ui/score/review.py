"""Beside the picture: what to check, and what has been changed."""

import streamlit as st

from cdt_core.ui import text
from cdt_core.ui.clock import Review
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.phrases import listed
from cdt_core.wording.remarks import finding_text, note_text, review_reason_text
from cdt_core.wording.review import corrections_in_words
from cdt_core.wording.verdict import INCOMPLETE_READING


def things_to_check(work: Workspace, review: Review) -> None:
    case = review.case
    for reason in case.assessment.review_reasons:
        text.notice(review_reason_text(reason), "warning")
    if not case.assessment.reading_complete and not case.assessment.review_reasons:
        text.notice(INCOMPLETE_READING, "warning")
    if doubtful := [numeral.label for numeral in case.reading.clockwise() if numeral.doubtful]:
        text.notice(f"Check the dashed boxes: the {listed(doubtful)} may be misread.", "warning")
    for words in (*map(finding_text, case.assessment.findings), *map(note_text, case.reading.notes)):
        text.notice(words)
    if case.corrections:
        changes = " ".join(corrections_in_words(case.machine_reading, case.corrections))
        text.notice(f"The machine's own reading scored {case.machine_assessment.score}. {changes}")
    st.button(
        "Undo the last change", icon=":material/undo:", disabled=not review.history, on_click=work.later(work.undo)
    )

"""The verdict, and the tables behind it."""

from html import escape

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.clock.assessment import LEVELS, describe_score
from cdt_core.records.wording import HEADLINE_COLOURS, OUTCOME_WORDS, status_in_words
from cdt_core.scoring.other_scales import other_scales
from cdt_core.ui import text

_OUTCOME_COLOURS = {
    "met": HEADLINE_COLOURS["Pass"],
    "minor": HEADLINE_COLOURS["Needs review"],
    "failed": HEADLINE_COLOURS["Fail"],
    "not_applicable": "#66727e",
}


def verdict(case: Case) -> None:
    scheme = " by the paper's points" if case.settings.scheme == "suermann" else ""
    st.html(
        f'<div class="cdt-verdict" role="status" style="background:{HEADLINE_COLOURS[case.headline]}">'
        f'<span class="cdt-headline">{case.headline}</span> '
        f'<span class="cdt-score">{describe_score(case.score)}</span>'
        f"<p><b>{LEVELS[case.score]}.</b> {escape(case.main_reason)}</p>"
        f'<p class="cdt-small">Scored against {case.settings.time}{scheme}. {case.meaning} '
        f"{status_in_words(case)}.</p></div>"
    )


def criteria_table(case: Case) -> None:
    rows = (
        (c.name, text.Pill(OUTCOME_WORDS[c.outcome], _OUTCOME_COLOURS[c.outcome]), c.detail)
        for c in case.assessment.criteria
    )
    text.table(["Criterion", "Outcome", "What was measured, and the limit"], rows)


def other_scales_table(case: Case) -> None:
    st.caption(
        "Unofficial: our own wording of these items, applied to the same reading. On these scales higher is better."
    )
    items = other_scales(case.reading, case.settings.time, case.settings.limits)
    text.table(["Item", "Points", "Why"], ([item.name, item.points_in_words(), item.detail] for item in items))

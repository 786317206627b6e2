"""The verdict, and the tables behind it."""

from html import escape

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.clock.other_scales import totals
from cdt_core.figures.colours import OUTCOME_COLOURS, VERDICT_COLOURS
from cdt_core.records.options import RecordOptions
from cdt_core.review.encounter import HeldCase
from cdt_core.ui.frame import text
from cdt_core.wording.criteria import criterion_detail, criterion_name, faults_first, outcome_in_words
from cdt_core.wording.other_scales import (
    SCALE_NAMES,
    WHAT_THE_SCALES_ARE,
    headline_caveats,
    points_in_words,
    scale_grounds,
    scale_name,
    scale_points,
    why_left_out,
)
from cdt_core.wording.review import status_in_words
from cdt_core.wording.verdict import VERDICT_WORDS, level_in_words, meaning


def verdict(held: HeldCase, options: RecordOptions, for_teaching: bool) -> None:
    """The banner, which also says how far the result is signed."""
    case = held.case
    status = status_in_words(case.assessment, case.sign_off)
    if held.awaits_signature and held.override:
        status = f"Preliminary: this is the rules' score, and your override to {held.override.score} is not signed yet"
    if for_teaching:
        status = "For teaching only"
    scheme = " by the points of Suermann et al" if case.settings.scheme == "suermann" else ""
    if case.limits_caution:
        scheme += ", with limits that are not the defaults"
    # The rules' reasons are listed beside the clock.
    by_a_clinician = case.reading.no_attempt or (case.sign_off and case.sign_off.reason)
    reason = f" {escape(case.main_reason)}" if by_a_clinician else ""
    level = level_in_words(case.score, case.score_range)
    level = f": {level.lower()}" if len(set(case.score_range)) == 1 else f". {level}"
    headline, score = VERDICT_WORDS[case.verdict], case.score_in_words
    if total := options.headline_total(case):
        headline = f"{SCALE_NAMES[total.code]} {points_in_words(total)}"
        headline += f'<span class="cdt-small">{headline_caveats(total, case.settings.time)}</span>'
        score = f"{VERDICT_WORDS[case.verdict]}: {score}"
    st.html(
        f'<div class="cdt-verdict" role="status" style="background:{VERDICT_COLOURS[case.verdict]}">'
        f'<span class="cdt-headline">{headline}</span> <div>'
        f"<p><b>{score}{level}.</b>{reason}</p>"
        f'<p class="cdt-small">Scored against {case.settings.time}{scheme}. {meaning(case.score, case.needs_review)} '
        f"{escape(status)}. {options.why_no_headline(case)}</p></div></div>"
    )


def criteria_table(case: Case) -> None:
    rows = (
        (
            criterion_name(one),
            text.Pill(outcome_in_words(one), OUTCOME_COLOURS[one.outcome]),
            criterion_detail(one),
        )
        for one in faults_first(case.stated.criteria)
    )
    text.table(["Criterion", "Outcome", "What was measured, and the limit"], rows)


def other_scales_table(case: Case) -> None:
    if why := why_left_out(case.stated.other_scales):
        text.notice(why)
        return
    st.caption(
        "Unofficial: our own wording of these items, applied to the same reading. On these scales higher is better."
    )
    rows = (
        [scale_name(total), scale_points(total, case.settings.time), scale_grounds(total)]
        for total in totals(case.stated.other_scales)
    )
    text.table(["Scale", "Points", "Why"], rows)
    st.caption(WHAT_THE_SCALES_ARE)

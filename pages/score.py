"""Score: one clock, its verdict, and every step that led there."""

import streamlit as st

from cdt_core.ui import shell
from cdt_core.ui.score import page_tools, steps, verdict
from cdt_core.ui.score.editor import editor
from cdt_core.ui.score.filing import filing
from cdt_core.ui.score.new_clock import ask_for_clock
from cdt_core.ui.score.review import things_to_check
from cdt_core.ui.settings import settings_panel

with shell.page("score") as work:
    review = work.clock.review
    settings_panel(work, work.clock.case)
    if not work.clock.source:
        ask_for_clock(work)
    elif review is None:
        page_tools.source_bar(work)
        if work.clock.error:
            page_tools.unreadable(work)
        page_tools.choose_on_page(work)
    else:
        case = review.case
        page_tools.source_bar(work)
        verdict.verdict(case)
        with st.container():
            page_tools.offer_rescoring(work, case)
            page_tools.choose_on_page(work)

        picture, beside = st.container(key="review").columns(2, gap="medium")
        with picture:
            editor(review)
        with beside:
            with st.container():
                steps.show_improvement(work, case)
                things_to_check(work, review)
            with st.container():
                filing(work, review)

        st.header("Steps", anchor=False)
        with st.container():
            steps.show_steps(work, case)
        st.header("Criteria", anchor=False)
        verdict.criteria_table(case)
        steps.show_numeral_saliency(work, case)
        st.header("Other scales", anchor=False)
        verdict.other_scales_table(case)

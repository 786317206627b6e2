"""Score: one clock, its verdict, and every step that led there."""

import streamlit as st

from cdt_core.ui import shell
from cdt_core.ui.score import page_tools, review, steps, verdict
from cdt_core.ui.score.editor import editor
from cdt_core.ui.score.new_clock import ask_for_clock
from cdt_core.ui.settings import settings_panel

with shell.page("score") as work:
    case = work.clock.case
    settings_panel(work, case)
    if not work.clock.source:
        ask_for_clock(work)
    elif case is None:
        page_tools.source_bar(work)
        page_tools.unreadable(work)
        page_tools.choose_on_page(work)
    else:
        page_tools.source_bar(work)
        verdict.verdict(case)
        with st.container():
            page_tools.offer_rescoring(work, case)
            page_tools.choose_on_page(work)

        picture, beside = st.container(key="review").columns(2, gap="medium")
        with picture:
            editor(work, case)
        with beside:
            with st.container():
                steps.show_improvement(work, case)
                review.things_to_check(work, case)
            with st.container():
                review.sign_off(work, case)
            review.visit_details(work, case)
            review.downloads(work)

        st.header("Steps", anchor=False)
        with st.container():
            steps.show_steps(work, case)
        st.header("Criteria", anchor=False)
        verdict.criteria_table(case)
        steps.show_numeral_saliency(work, case)
        st.header("Mini-Cog and MoCA clock items", anchor=False)
        verdict.other_scales_table(case)

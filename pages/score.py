"""Score: one clock, its verdict, and every step that led there."""

import streamlit as st

from cdt_core.ui import shell
from cdt_core.ui.cohort import queue
from cdt_core.ui.score import copy_task, page_tools, stages, verdict
from cdt_core.ui.score.circle import circle_choice
from cdt_core.ui.score.editor import editor
from cdt_core.ui.score.filing import filing
from cdt_core.ui.score.new_clock import ask_for_clock
from cdt_core.ui.settings import offer_the_time_shown, settings_panel

with shell.page("score") as work:
    review = work.clock.review
    settings_panel(work, work.clock.case)
    if not work.clock.source:
        ask_for_clock(work)
    elif review is None:
        page_tools.source_bar(work)
        copy_task.say_if_waiting(work)
        if work.clock.error:
            page_tools.unreadable(work)
        page_tools.choose_on_page(work)
        page_tools.rotate_or_crop(work)
    else:
        with st.container(gap="xsmall"):
            page_tools.source_bar(work)
            verdict.verdict(review.case)
            with st.container():
                copy_task.say_if_waiting(work)
                page_tools.offer_rescoring(work, review.case)
                offer_the_time_shown(work, review.case)
            clock, record = st.container(key="review").columns([73, 27])
            with clock:
                editor(work, review)
            with record:
                filing(work, review)
            stages.show_stages(work, review)
        circle_choice(work, review)
        with st.expander("Other scales"):
            verdict.other_scales_table(review.case)
        page_tools.rotate_or_crop(work)
        if work.desk and work.clock.cohort_row is not None:
            queue.other_actions(work, work.desk, work.clock.cohort_row)

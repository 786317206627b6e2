"""Score: one clock, its verdict, and every step that led there."""

import streamlit as st

from cdt_core.ui import menu, shell
from cdt_core.ui.cohort import queue
from cdt_core.ui.frame import links
from cdt_core.ui.frame.components import start_at_the_top
from cdt_core.ui.frame.settings import offer_the_time_shown, settings_panel
from cdt_core.ui.score import copy_task, cropping, page_tools, stages, verdict
from cdt_core.ui.score.editor import circle_choice, editor
from cdt_core.ui.score.filing import filing
from cdt_core.ui.score.new_clock import ask_for_clock
from cdt_core.ui.score.second_opinion import second_opinion

with shell.page("score") as work:
    page, held = work.page, work.shown
    settings_panel(work, of_the_clock=True)
    start_at_the_top(held.id if held else work.start_id)
    if page is None:
        ask_for_clock(work)
    elif held is None:
        page_tools.source_bar(work, page)
        copy_task.say_if_waiting(work)
        if page.error:
            page_tools.unreadable(work, page)
        page_tools.choose_on_page(work, page)
        cropping.rotate_or_crop(work, page)
    else:
        with st.container(gap="xsmall"):
            page_tools.source_bar(work, page)
            result = st.container(gap="xsmall")
            clock, record = st.container(key="review").columns([73, 27])
            # First, so that the buttons know the revision by the time that its verdict can be seen.
            with record:
                if work.for_teaching:
                    menu.link_to("process", "See why, with saliency")
                else:
                    filing(work, held)
            with result:
                verdict.verdict(held, work.record_options, work.for_teaching)
                saliency = second_opinion(work, held.case)
                with st.container():
                    copy_task.say_if_waiting(work)
                    offer_the_time_shown(work, held.case)
                    page_tools.offer_rescoring(work, held)
            with clock:
                editor(work, held, saliency)
            stages.show_stages(work, held)
        circle_choice(work, held)
        with st.expander("Other scales"):
            verdict.other_scales_table(held.case)
        cropping.rotate_or_crop(work, page)
        queue.other_actions(work, page)
    links.show_in_the_address("score")

"""Cohort: many clocks at once, as a queue for review, and their agreement with known scores."""

from typing import get_args

import streamlit as st

from cdt_core.ui import shell
from cdt_core.ui.cohort import agreement, intake, known, run, table
from cdt_core.ui.cohort_desk import View
from cdt_core.ui.settings import settings_panel
from cdt_core.ui.widgets import bound_to, segments

with shell.page("cohort") as work:
    desk = work.desk
    if desk is None:
        settings_panel(work)
        intake.ask_for_files(work)
    elif desk.cohort.waiting and not desk.stopped:
        run.score_remaining(work, desk)
    else:
        with st.container(gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center"):
                view = segments(get_args(View), bound_to(desk, "view", desk, "view"))
                st.segmented_control("View", label_visibility="collapsed", **view)
                st.space("stretch")
                run.offer_files(work, desk)
            run.describe(work, desk)
            with st.container():
                if desk.cohort.has_known_scores:
                    known.ask_for_the_scale(desk)
        if desk.view == "Clocks":
            table.show_clocks(work, desk)
        elif desk.view == "Agreement":
            agreement.show_agreement(work, desk)
        else:
            known.ask_for_known_scores(work, desk)

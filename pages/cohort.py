"""Cohort: many clocks at once, as a queue for review, and their agreement with known scores."""

from typing import get_args

import streamlit as st

from cdt_core.review.cohort_view import Section
from cdt_core.ui import shell
from cdt_core.ui.cohort import agreement, intake, known, networks, pdfs, run, table
from cdt_core.ui.frame.settings import settings_panel
from cdt_core.ui.frame.widgets import bound_to, segments

with shell.page("cohort") as work:
    view = work.cohort_view
    if view is None:
        settings_panel(work)
        intake.ask_for_files(work)
    elif view.cohort.waiting and not view.stopped:
        run.score_remaining(work, view)
    elif view.pdfs:
        pdfs.make_remaining(work, view)
    else:
        with st.container(gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center"):
                sections = segments(get_args(Section), bound_to(view, "section", view, "section"))
                st.segmented_control("View", label_visibility="collapsed", **sections)
                st.space("stretch")
                run.offer_files(work, view)
            run.describe(work, view)
            with st.container():
                if view.cohort.has_known_scores:
                    known.ask_for_the_scale(view)
        if view.section == "Clocks":
            table.show_clocks(work, view)
        elif view.section == "Agreement":
            agreement.show_agreement(work, view)
        elif view.section == "Networks":
            networks.show_networks(work, view)
        else:
            known.ask_for_known_scores(work, view)

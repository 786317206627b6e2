"""Sanity checks: which saliency method can be trusted, and why."""

import streamlit as st

from cdt_core.drawing.stages import STAGE_PERCENTS
from cdt_core.explain.catalogue import ORDERS, SKETCH_NETWORKS
from cdt_core.explain.curves import FINISHED
from cdt_core.ui import engine, shell
from cdt_core.ui.frame import current_sketch
from cdt_core.ui.frame.widgets import one_of, remembered
from cdt_core.ui.sanity import display, lessons, live, results

with shell.page("sanity") as work:
    if work.sketchbook.drawing_now:
        current_sketch.drawing_pad(work)
    else:
        with st.container(gap="xsmall"):
            row = st.container(horizontal=True, vertical_alignment="center")
            with row:
                network, stage = results.choose_network(work), FINISHED
            with st.sidebar:
                order = st.radio(
                    "Order", format_func=ORDERS.__getitem__, **one_of(ORDERS, remembered(work, "order", "first"))
                )
                if network == SKETCH_NETWORKS:
                    stage = st.select_slider(
                        "Stage", STAGE_PERCENTS, format_func="{}%".format, **remembered(work, "stage", FINISHED)
                    )
            live.controls(work, network, stage, order)
            with st.container():
                live.show_progress(work, network)
            with st.container():
                shown = results.choose_results(work, row, network, stage, order)
            if shown:
                display.show_verdicts(shown)
        if shown:
            display.show_checks(work, shown)
        lessons.tie_trap()
        if network == SKETCH_NETWORKS:
            lessons.beside_the_paper(results.stored_for_sketches(engine.models_folder())[0])

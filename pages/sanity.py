"""Sanity checks: which saliency method can be trusted, and why."""

import streamlit as st

from cdt_core.drawing.stages import STAGE_PERCENTS
from cdt_core.explain.catalogue import ORDERS
from cdt_core.ui import engine, shell
from cdt_core.ui.frame import current_sketch
from cdt_core.ui.frame.widgets import one_of, remembered
from cdt_core.ui.sanity import display, lessons, live, results

with shell.page("sanity") as work:
    with st.sidebar:
        stage = st.select_slider("Stage", STAGE_PERCENTS, format_func="{}%".format, **remembered(work, "stage", 100))
        order = st.radio("Order", format_func=ORDERS.__getitem__, **one_of(ORDERS, remembered(work, "order", "first")))
    if work.sketchbook.drawing_now:
        current_sketch.drawing_pad(work)
    else:
        with st.container(gap="xsmall"):
            live.controls(work, stage, order)
            with st.container():
                live.show_progress(work)
            with st.container():
                shown = results.choose_results(work, stage, order)
            display.show_verdicts(shown)
        display.show_curves(work, shown)
        display.show_decay(work, shown)
        lessons.tie_trap()
        lessons.beside_the_paper(results.stored(engine.models_folder())[0])

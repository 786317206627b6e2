"""Sanity checks: which saliency method can be trusted, and why."""

import streamlit as st

from cdt_core.drawing.stages import STAGE_PERCENTS
from cdt_core.explain.catalogue import ORDERS, SKETCH_NETWORKS
from cdt_core.explain.curves import FINISHED
from cdt_core.ui import engine, shell
from cdt_core.ui.frame import current_sketch, links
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
                    "Order in which layers are scrambled",
                    format_func=ORDERS.__getitem__,
                    **one_of(ORDERS, remembered(work, "order", "first")),
                )
                if network == SKETCH_NETWORKS:
                    stage = st.select_slider(
                        "Stage of the drawing",
                        STAGE_PERCENTS,
                        format_func="{}%".format,
                        **remembered(work, "stage", FINISHED),
                    )
            live.controls(work, network, stage, order)
            with st.container():
                live.show_progress(work, network)
            with st.container():
                shown = results.choose_results(work, row, network, stage, order)
            if shown:
                display.show_verdicts(work, shown)
        if shown:
            display.show_checks(work, shown)
        links.show_in_the_address(
            "sanity",
            sample=live.sample_in_use(work, network),
            network=network,
            method=work.sketchbook.choices.get("highlight"),
            stage=stage if network == SKETCH_NETWORKS else None,
        )
        lessons.tie_trap()
        if network == SKETCH_NETWORKS:
            lessons.beside_the_paper(results.stored_for_sketches(engine.models_folder())[0])

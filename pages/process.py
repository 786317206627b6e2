"""Saliency: a drawing at five moments, why the networks answer as they do, and how it was drawn."""

from functools import partial

import streamlit as st

from cdt_core.explain.catalogue import SKETCH_NETWORKS
from cdt_core.review.sketchbook import WHY_A_CLOCK, WHY_THIS_SCORE
from cdt_core.ui import shell
from cdt_core.ui.frame import current_sketch, links, text
from cdt_core.ui.frame.widgets import remembered, segments
from cdt_core.ui.process import stages, stroke_switches, timeline, why_score
from cdt_core.ui.process.view import choose_view

with shell.page("process") as work:
    if work.sketchbook.drawing_now:
        current_sketch.drawing_pad(work)
    else:
        top = st.container(gap="xsmall")
        with top:
            current_sketch.sketch_bar(work)
            current = current_sketch.current(work)
            controls = st.container(horizontal=True, vertical_alignment="bottom", key="controls")
        asked = remembered(work, "question", WHY_THIS_SCORE if current.case else WHY_A_CLOCK)
        question = controls.segmented_control("Question", **segments([WHY_THIS_SCORE, WHY_A_CLOCK], asked))
        work.sketchbook.question_shown = question
        show_in_the_address = partial(
            links.show_in_the_address, "process", sample=current.sample, stage=work.sketchbook.choices.get("enlarged")
        )

        if question == WHY_THIS_SCORE:
            current = current_sketch.as_a_clock(work, current)
            with controls:
                score_view = why_score.choose_view(work, current)
            with top:
                with st.container():
                    if current.note:
                        text.notice(current.note, "warning")
                why_score.show_stages(score_view)
            show_in_the_address(network=score_view.seen.scorer, method=score_view.method)
            why_score.describe_method(score_view)
            with st.container():
                why_score.show_all_methods(score_view)
            timeline.show_how_it_was_drawn(current)
        else:
            with controls:
                view = choose_view(work, current)
            with top:
                with st.container():
                    if view.sketch.note:
                        text.notice(view.sketch.note, "warning")
                stages.show_stages(view)
                st.caption("These networks tell a clock from 17 other kinds of sketch. They do not measure impairment.")
            show_in_the_address(network=SKETCH_NETWORKS, method=view.method)
            stages.describe_method(view)
            with st.container():
                stages.show_all_methods(view)
            if view.sketch.basis != "scan":
                st.header("Switch strokes off", anchor=False)
                stroke_switches.show_switches(view)
                stages.compare_fusions(view)
                with st.container():
                    stages.show_features(view)
                timeline.show_how_it_was_drawn(current, view.maps())

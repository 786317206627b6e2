"""Drawing process: a sketch at five moments, what the networks make of it, and how it was drawn."""

import streamlit as st

from cdt_core.ui import shell
from cdt_core.ui.frame import current_sketch
from cdt_core.ui.process import stages, stroke_switches, timeline
from cdt_core.ui.process.view import choose_view

with shell.page("process") as work:
    if work.sketchbook.drawing_now:
        current_sketch.drawing_pad(work)
    else:
        with st.container(gap="xsmall"):
            current_sketch.sketch_bar(work)
            current = current_sketch.current(work)
            view = choose_view(work, current)
            stages.show_stages(view)
            st.caption("These networks tell a clock from 17 other kinds of sketch. They do not measure impairment.")
        stages.describe_method(view)
        with st.container():
            stages.show_all_methods(view)

        if view.sketch.basis != "scan":
            parts = timeline.part_names(current)
            st.header("Switch strokes off", anchor=False)
            stroke_switches.show_switches(view, current, parts)
            stages.compare_fusions(view)
            with st.container():
                stages.show_features(view)

            st.header("How it was drawn", anchor=False)
            replay, beside = st.columns([2, 3], gap="large")
            with replay:
                timeline.show_replay(view.sketch, parts)
            with beside:
                timeline.show_measures(current)
            timeline.show_timeline(current.drawing, view.sketch, parts, view.maps())

"""Drawing process: a sketch at five moments, what each stage's network makes of it, and how it was drawn."""

import streamlit as st

from cdt_core.ui import shell, text
from cdt_core.ui.process import stages, timeline
from cdt_core.ui.process.sketch_source import choose_sketch
from cdt_core.wording.process import process_in_words

with shell.page("process") as work:
    st.write("These networks tell a clock from 17 other kinds of sketch. They do not measure impairment.")
    if chosen := choose_sketch(work):
        drawing = chosen.drawing
        if drawing.device == "generated":
            text.notice(
                "This clock is generated, and its times are simulated. Draw one on the Score page to see real times."
            )
        sketch = stages.staged(work, drawing)
        st.sidebar.divider()
        found = stages.show_classification(work, sketch)
        choice = stages.choose_overlay(found.label)
        maps = stages.show_stages(work, sketch, found, choice)
        stages.show_all_methods(work, sketch, choice)

        if sketch.basis != "scan":
            st.header("How it was drawn", anchor=False)
            parts = timeline.part_names(chosen)
            replay, beside = st.columns([2, 3], gap="large")
            with replay:
                timeline.show_replay(sketch, parts)
            with beside:
                if chosen.case and chosen.case.process:
                    measures = process_in_words(chosen.case.process) | {"Device": drawing.device or "not recorded"}
                    text.table(["Process measure", "Value"], measures.items())
                    st.caption("Values only. We have no norms for them, so there are no cut-offs.")
                else:
                    st.caption("Process measures, and strokes by part, are for a clock scored on the Score page.")
            timeline.show_timeline(sketch, parts, maps)

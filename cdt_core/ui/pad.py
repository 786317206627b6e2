"""The drawing pad: streamlit-drawable-canvas shows the ink, and web/recorder.js records its times."""

from dataclasses import replace

import streamlit as st

from cdt_core.drawing.drawing import Circle, Drawing
from cdt_core.io.stroke_json import from_record
from cdt_core.ui.components import component

_SIZE = 600
_CIRCLE = Circle(_SIZE / 2, _SIZE / 2, 0.4 * _SIZE)
_PRINTED = {
    "type": "Circle", "left": _CIRCLE.x, "top": _CIRCLE.y, "radius": _CIRCLE.radius,
    "originX": "center", "originY": "center", "fill": "", "stroke": "#111", "strokeWidth": 3,
}  # fmt: skip


def pad(name: str, identity: str, printed_circle: bool, done: str, tools: bool = True) -> Drawing | None:
    """The drawing, on the run in which `done` is pressed. The pad is blank again when `identity` changes."""
    from streamlit_drawable_canvas import st_canvas  # it can be imported only in a running server

    container = f"pad_{name}"
    with st.container(key=container, gap="small"):
        st_canvas(
            stroke_width=3,
            stroke_color="#111",
            background_color="#fff",
            update_streamlit=False,
            width=_SIZE,
            height=_SIZE,
            initial_drawing={"objects": [_PRINTED] * printed_circle},
            key=f"canvas_{name}_{identity}_{printed_circle}",
        )
        data = {"name": name, "id": identity, "container": container, "size": _SIZE, "done": done, "tools": tools}
        # Room for what stands above and below, so that the pad and its buttons fit without scrolling.
        data["reserve"] = 340 if tools else 210
        result = component("recorder")(key=f"recorder_{name}_{identity}", data=data, on_done_change=lambda: None)
    return (
        replace(from_record(result.done), printed_circle=_CIRCLE if printed_circle else None) if result.done else None
    )

"""A drawing in time: the replay, and its strokes with their pauses and attribution."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Drawing, Floats
from cdt_core.drawing.process import StrokeRole, measure_timing, stroke_roles
from cdt_core.explain.strokes import by_stroke
from cdt_core.figures.canvas import BLACK, BLUE, GREY, PART_COLOURS, css
from cdt_core.figures.saliency_figures import AGAINST, FOR
from cdt_core.sketch.staged import StagedSketch
from cdt_core.ui.frame import text
from cdt_core.ui.frame.components import component
from cdt_core.ui.frame.current_sketch import Current
from cdt_core.wording.process import process_in_words

_PART_NAMES = {Part.FACE: "Face", Part.NUMERAL: "Numerals", Part.HAND: "Hands", Part.OTHER: "Other"}
_COLOURS = {name: css(PART_COLOURS[part]) for part, name in _PART_NAMES.items()} | {
    "Printed circle": css(GREY),
    "Centre dot": css(BLACK),
    "Strokes": css(BLUE),
}
_MAX_REPLAY_POINTS = 20_000


def part_names(chosen: Current) -> list[str]:
    """One for each stroke of the staged sketch, a printed circle first."""
    drawing = chosen.drawing
    roles = stroke_roles(drawing, chosen.case.reading) if chosen.case else None
    names = list(map(_part_name, roles)) if roles else ["Strokes"] * len(drawing.strokes)
    if drawing.printed_circle:
        names.insert(0, "Printed circle")
    return names


def _part_name(role: StrokeRole) -> str:
    return "Centre dot" if role.is_centre_dot else _PART_NAMES[role.part]


def browser_strokes(sketch: StagedSketch, parts: list[str]) -> list[dict[str, Any]]:
    """Each point is x and y, from -0.5 to 0.5, and its time."""
    traces = sketch.traces
    centre, side = traces.box
    rows = np.column_stack([(traces.points - centre) / side, _times(sketch)]).round(4)
    every = len(rows) // _MAX_REPLAY_POINTS + 1
    return [
        {"part": part, "colour": _COLOURS[part], "points": points[::every].tolist()}
        for part, points in zip(parts, np.split(rows, traces.stroke_rows[0][1:]), strict=True)
    ]


def show_replay(sketch: StagedSketch, parts: list[str]) -> None:
    unit, speed = (" s", 1) if sketch.basis == "time" else ("% of ink", 15)
    strokes = browser_strokes(sketch, parts)
    component("replay")(data={"strokes": strokes, "end": float(_times(sketch)[-1]), "unit": unit, "speed": speed})


def show_measures(current: Current) -> None:
    of_the_clock = current.case.process if current.case else None
    measures = process_in_words(of_the_clock or measure_timing(current.drawing), of_a_clock=bool(of_the_clock))
    text.table(["Process measure", "Value"], (measures | {"Device": current.drawing.device or "not recorded"}).items())
    more = "" if of_the_clock else " A clock that is sent to Score also gets its latencies and its strokes by part."
    st.caption(f"Values only. We have no norms for them, so there are no cut-offs.{more}")


def show_timeline(drawing: Drawing, sketch: StagedSketch, parts: list[str], maps: Floats) -> None:
    percent = st.segmented_control(
        "Attribution at stage", sketch.percents, default=100, required=True, format_func="{}%".format
    )
    stage = sketch.percents.index(percent)
    sums, on_blank = by_stroke(sketch, stage, maps[stage])
    times = _times(sketch)
    starts, ends = (times[rows] for rows in sketch.traces.stroke_rows)
    widths, names = np.maximum(ends - starts, times[-1] / 400), np.array(parts)

    figure = make_subplots(rows=2, cols=1, shared_xaxes=True, vertical_spacing=0.06)
    for part in dict.fromkeys(parts):
        own = names == part
        figure.add_bar(
            y=names[own],
            x=widths[own],
            base=starts[own],
            orientation="h",
            marker_color=_COLOURS[part],
            name=part,
            row=1,
            col=1,
        )
    first_ms = drawing.strokes[0].times_ms
    if drawing.elsewhere_ms and first_ms is not None:
        away_from, away_until = (np.array(drawing.elsewhere_ms).T - first_ms[0]) / 1000
        away = {"y": ["Outside the clock"] * len(away_from), "x": away_until - away_from, "base": away_from}
        figure.add_bar(**away, orientation="h", marker_color=css(GREY), name="Outside the clock", row=1, col=1)
    drawn = slice(len(sums))
    colours = [css(FOR if value > 0 else AGAINST) for value in sums]
    figure.add_trace(
        go.Bar(x=(starts + widths / 2)[drawn], y=sums, width=widths[drawn], marker_color=colours, name="Attribution"),
        row=2,
        col=1,
    )
    # All at once, since `add_vline` would take longer than the rest of the page.
    dotted = {
        "type": "line",
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "line": {"dash": "dot", "width": 1, "color": css(GREY)},
    }
    figure.layout.shapes = [dotted | {"x0": at, "x1": at} for at in times[-1] * np.array(sketch.percents) / 100]
    figure.update_yaxes(title_text="Attribution", row=2, col=1)
    figure.update_xaxes(title_text="Seconds" if sketch.basis == "time" else "Percent of ink length", row=2, col=1)
    figure.update_layout(showlegend=False, barmode="overlay", height=380, margin={"t": 10, "b": 10, "l": 10, "r": 10})
    st.plotly_chart(figure, config={"displayModeBar": False})
    above = "each stroke in time; the gaps are pauses" if sketch.basis == "time" else "each stroke by its ink length"
    st.caption(f"Above, {above}. Below, the saliency map summed over each stroke. Dotted lines are the stages.")
    totals = {part: sums[names[drawn] == part].sum() for part in dict.fromkeys(parts[drawn])} | {
        "Blank paper": on_blank
    }
    text.table(["Summed over", *totals], [["Attribution", *(f"{total:+.2f}" for total in totals.values())]])


def _times(sketch: StagedSketch) -> Floats:
    times = sketch.traces.times
    return times / 1000 if sketch.basis == "time" else 100 * times / (times[-1] or 1)

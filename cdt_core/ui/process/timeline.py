"""A drawing in time: the replay, and its strokes with their pauses and attribution."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.process import StrokeRole, measure_timing, stroke_roles
from cdt_core.drawing.stages import STAGE_PERCENTS
from cdt_core.explain.strokes import by_stroke
from cdt_core.figures.canvas import BLACK, BLUE, GREY, PART_COLOURS, css
from cdt_core.figures.saliency_figures import CLASS_KEY
from cdt_core.sketch.staged import StagedSketch, stage
from cdt_core.ui.frame import text
from cdt_core.ui.frame.components import component
from cdt_core.ui.frame.current_sketch import Current
from cdt_core.ui.frame.widgets import Place
from cdt_core.wording.process import pen_in_words, process_in_words
from cdt_core.wording.remarks import note_text

_PART_NAMES = {Part.FACE: "Face", Part.NUMERAL: "Numerals", Part.HAND: "Hands", Part.OTHER: "Other"}
_COLOURS = {name: css(PART_COLOURS[part]) for part, name in _PART_NAMES.items()} | {
    "Printed circle": css(GREY),
    "Centre dot": css(BLACK),
    "Strokes": css(BLUE),
}
_MAX_REPLAY_POINTS = 20_000
# The chart lies on the page's own ground, which may be dark or light, so all in it is or has a middle grey.
_STROKE_BARS = {"orientation": "h", "marker_color": css(GREY), "name": "Stroke"}
_OUTLINE = {"color": css(GREY), "width": 1}
_DOTTED = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "line": _OUTLINE | {"dash": "dot"}}
_LAYOUT = {"showlegend": False, "barmode": "overlay", "margin": {"t": 10, "b": 10, "l": 10, "r": 10}}


class _Attribution(NamedTuple):
    """The sketch networks' map (28, 28) of one stage."""

    percent: int
    saliency: Floats


def part_names(chosen: Current) -> list[str]:
    """One for each stroke of the staged sketch, a printed circle first."""
    return chosen.remember(("parts", *_key(chosen)), partial(_part_names, chosen))


def _key(current: Current) -> tuple[object, ...]:
    """A correction can give a stroke to another part."""
    return current.drawing, current.case.reading if current.case else None


def _part_names(chosen: Current) -> list[str]:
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


@contextmanager
def stage_columns(current: Current) -> Iterator[list[Place]]:
    """One for each stage. If there are strokes, the replay is then drawn in one more beside them."""
    row = st.container(key="stages")
    if not current.drawing.strokes:
        yield [row.columns(3, gap="xsmall")[0]]
        return
    *for_the_stages, last = row.columns(len(STAGE_PERCENTS) + 1, gap="xsmall")
    yield list(for_the_stages)
    with last:
        component("replay")(data=current.remember(("replay", *_key(current)), partial(_replay, current)))


def _replay(current: Current) -> dict[str, Any]:
    sketch = stage(current.drawing)
    unit, speed = (" s", 1) if sketch.basis == "time" else ("% of ink", 15)
    strokes = browser_strokes(sketch, part_names(current))
    return {"strokes": strokes, "end": float(_times(sketch)[-1]), "unit": unit, "speed": speed}


def show_how_it_was_drawn(current: Current, maps: Floats | None = None) -> None:
    """Of strokes alone. `maps` (stages, 28, 28) are the sketch networks', to be summed over each stroke."""
    if not current.drawing.strokes:
        return
    st.header("How it was drawn", anchor=False)
    attribution = None
    if maps is not None:
        percent = st.segmented_control(
            "Attribution at stage", STAGE_PERCENTS, default=100, required=True, format_func="{}%".format
        )
        attribution = _Attribution(percent, maps[STAGE_PERCENTS.index(percent)])
    key = "timeline", *_key(current), attribution and (attribution.percent, attribution.saliency.tobytes())
    figure, caption, totals = current.remember(key, partial(_timeline, current, attribution))
    st.plotly_chart(figure, config={"displayModeBar": False})
    st.caption(f"{caption} Dotted lines are the stages.")
    if totals:
        text.table(["Summed over", *totals], [["Attribution", *(f"{total:+.2f}" for total in totals.values())]])
    _show_measures(current)


def _show_measures(current: Current) -> None:
    of_the_clock, by_part = current.remember(
        ("measures", *_key(current)),
        lambda: (current.case.process, current.case.pen_measures) if current.case else (None, {}),
    )
    measures = process_in_words(of_the_clock or measure_timing(current.drawing), of_a_clock=bool(of_the_clock))
    of_the_drawing, of_the_pen = st.container(key="side_by_side").columns(2, gap="large")
    with of_the_drawing:
        text.table(
            ["Process measure", "Value"], (measures | {"Device": current.drawing.device or "not recorded"}).items()
        )
    if current.case:
        with of_the_pen:
            text.table(*pen_in_words(by_part))
    more = "" if of_the_clock else ' Under "Why this score?", a clock also gets its latencies and its measures by part.'
    for note in current.case.reading.notes if current.case else current.drawing.notes:
        text.small(note_text(note))
    if current.case:
        more += " The hands' column includes a centre dot, and the clock's any stroke that is of no part."
    st.caption(f"Values only. We have no norms for them, so there are no cut-offs.{more}")


def _timeline(current: Current, attribution: _Attribution | None) -> tuple[go.Figure, str, dict[str, float]]:
    """With its caption, and any attribution summed over each part."""
    drawing, sketch, parts = current.drawing, stage(current.drawing), part_names(current)
    times = _times(sketch)
    starts, ends = (times[rows] for rows in sketch.traces.stroke_rows)
    widths = np.maximum(ends - starts, times[-1] / 400)
    bars = [go.Bar(y=parts, x=widths, base=starts, **_STROKE_BARS)]
    first_ms = drawing.strokes[0].times_ms
    if drawing.elsewhere_ms and first_ms is not None:
        away_from, away_until = (np.array(drawing.elsewhere_ms).T - first_ms[0]) / 1000
        away = {"y": ["Outside the clock"] * len(away_from), "x": away_until - away_from, "base": away_from}
        bars.append(go.Bar(**away, **_STROKE_BARS))
    caption = (
        "Each stroke in time; the gaps are pauses." if sketch.basis == "time" else "Each stroke by its ink length."
    )
    totals: dict[str, float] = {}
    if attribution:
        second_row, totals = _attribution_bars(sketch, parts, attribution, starts + widths / 2, widths)
        bars.append(second_row)
        caption += " Below that, the saliency map summed over each stroke: purple for the class, and green against."
    stages = [_DOTTED | {"x0": at, "x1": at} for at in times[-1] * np.array(sketch.percents) / 100]
    rows = _rows("Seconds" if sketch.basis == "time" else "Percent of ink length", has_attribution=bool(attribution))
    # All at once, since `make_subplots`, `add_vline` and `update_layout` are slow.
    return go.Figure(bars, _LAYOUT | rows | {"shapes": stages}), caption, totals


def _rows(time_title: str, has_attribution: bool) -> dict[str, object]:
    """The layout of the strokes' row, and of any attribution's below it. They share the axis of time."""
    time_axis = {"title": {"text": time_title}}
    if not has_attribution:
        return {"height": 220, "xaxis": time_axis}
    return {
        "height": 380,
        "xaxis": time_axis | {"anchor": "y2"},
        "yaxis": {"domain": [0.53, 1]},
        "yaxis2": {"domain": [0, 0.47], "title": {"text": "Attribution"}},
    }


def _attribution_bars(
    sketch: StagedSketch, parts: list[str], attribution: _Attribution, middles: Floats, widths: Floats
) -> tuple[go.Bar, dict[str, float]]:
    """With the sum over each part."""
    sums, on_blank = by_stroke(sketch, sketch.percents.index(attribution.percent), attribution.saliency)
    drawn = slice(len(sums))
    marker = {
        "color": [css(CLASS_KEY.positive if value > 0 else CLASS_KEY.negative) for value in sums],
        "line": _OUTLINE,
    }
    bars = go.Bar(x=middles[drawn], y=sums, width=widths[drawn], marker=marker, name="Attribution", yaxis="y2")
    names = np.array(parts[drawn])
    totals = {part: float(sums[names == part].sum()) for part in dict.fromkeys(parts[drawn])}
    return bars, totals | {"Blank paper": on_blank}


def _times(sketch: StagedSketch) -> Floats:
    times = sketch.traces.times
    return times / 1000 if sketch.basis == "time" else 100 * times / (times[-1] or 1)

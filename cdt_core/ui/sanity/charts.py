"""Sanity curves as charts, as in Figure 5 of Mayne et al."""

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from cdt_core.explain.catalogue import EDGE_DETECTOR, MEASURES, METHODS, title_of
from cdt_core.explain.curves import Curve

# Okabe and Ito's colours, with a marker each so that no curve is told by colour alone.
_COLOURS = ("#0072b2", "#56b4e9", "#009e73", "#8f9a00", "#9467bd", "#d55e00", "#cc79a7", "#e69f00")
_MARKERS = ("circle", "square", "diamond", "cross", "x", "triangle-up", "triangle-down", "star")
_STYLES = dict(zip(METHODS, zip(_COLOURS, _MARKERS, strict=True), strict=True)) | {
    EDGE_DETECTOR: ("#888888", "line-ew")
}


def curves_chart(curves: list[Curve], panels: list[tuple[int, str]], spread: str | None, across: int) -> go.Figure:
    """A panel for each (stage, measure). `spread` names the Curve field to shade, if any."""
    rows = -(-len(panels) // across)
    titles = [f"{MEASURES[measure]}, at {stage}%" for stage, measure in panels]
    figure = make_subplots(
        rows, across, subplot_titles=titles, shared_yaxes=True, horizontal_spacing=0.04, vertical_spacing=0.3 / rows
    )
    for index, panel in enumerate(panels):
        place = {"row": index // across + 1, "col": index % across + 1}
        for curve in (one for one in curves if (one.stage, one.measure) == panel):
            for trace in _traces(curve, spread, in_legend=index == 0):
                figure.add_trace(trace, **place)
    figure.update_yaxes(range=[-0.35, 1.05], zeroline=True, zerolinewidth=2)
    figure.update_yaxes(title_text="Rank correlation", col=1)
    legend = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "font": {"size": 14}}
    figure.update_layout(height=140 + 340 * rows, font={"size": 14}, legend=legend, margin={"t": 40, "l": 10, "r": 10})
    return figure


def _traces(curve: Curve, spread: str | None, in_legend: bool) -> list[go.Scatter]:
    colour, marker = _STYLES[curve.method]
    shared = {"legendgroup": curve.method, "name": title_of(curve.method), "showlegend": False}
    line = {"color": colour, "width": 2.5, "dash": "dash" if curve.method == EDGE_DETECTOR else "solid"}
    hover = "%{x}: %{y:.3f}<br>undefined for %{customdata} maps"
    main = {
        "customdata": curve.undefined,
        "hovertemplate": hover,
        "showlegend": in_legend,
        "marker": {"symbol": marker, "size": 8},
    }
    traces = [go.Scatter(shared | main, x=curve.layers, y=curve.correlation, mode="lines+markers", line=line)]
    if spread:
        mean, deviation = np.array(curve.correlation, float), np.array(getattr(curve, spread), float)
        defined = ~np.isnan(mean)
        layers = np.array(curve.layers)[defined].tolist()
        band = np.concatenate([(mean + deviation)[defined], (mean - deviation)[defined][::-1]])
        traces.append(
            go.Scatter(
                shared,
                x=layers + layers[::-1],
                y=band,
                mode="none",
                fill="toself",
                fillcolor=colour,
                opacity=0.12,
                hoverinfo="skip",
            )
        )
    if curve.ceiling is not None:
        ends = [curve.layers[0], curve.layers[-1]]
        dotted = {"color": colour, "dash": "dot", "width": 2}
        traces.append(
            go.Scatter(
                shared, x=ends, y=[curve.ceiling] * 2, mode="lines", line=dotted, hovertemplate="ceiling %{y:.3f}"
            )
        )
    return traces

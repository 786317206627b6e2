"""The curves of the sanity and deletion checks, as in Figure 5 of Mayne et al. Each line is named at its end."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.optimize import isotonic_regression

from cdt_core.drawing.drawing import Floats
from cdt_core.explain.catalogue import EDGE_DETECTOR, MEASURES, RANDOM, SCORE_METHODS, title_of
from cdt_core.explain.curves import Curve, DeletionCurve
from cdt_core.figures.chart_file import chart_file

# After Okabe and Ito's colours, with a marker each so that no curve is told by colour alone.
_COLOURS = ("#0072b2", "#2f9bd6", "#008763", "#7c8500", "#8450b5", "#7a4a1e", "#bb5a92", "#b87d00", "#111111")
_STYLES = dict(zip(SCORE_METHODS, zip(_COLOURS, "osDPX^v*h", strict=True), strict=True))
_REFERENCE_STYLE, _REFERENCES = ("#555555", ""), (EDGE_DETECTOR, RANDOM)
_FADED = 0.16
# A floor this near 0 is the axis itself.
_MIN_FLOOR_DRAWN = 0.05
_WIDTH_INCHES, _DPI, _FONT_PT = 12, 120, 11.5


@dataclass(frozen=True)
class ChartStyle:
    """`spread` names the Curve field to shade. `between_floor_and_ceiling` puts each curve's at 0 and at 1."""

    highlighted: str | None = None
    spread: Literal["spread", "seed_spread"] | None = None
    between_floor_and_ceiling: bool = False


def sanity_chart(curves: Sequence[Curve], measures: Sequence[str], style: ChartStyle = ChartStyle()) -> bytes:
    """A PNG of one stage and order, with a panel for each measure."""
    figure = Figure((_WIDTH_INCHES, 4.6), layout="constrained")
    panels = figure.subplots(1, len(measures), sharey=True, squeeze=False)[0]
    ends = [
        _plot(axes, [one for one in curves if one.measure == m], style)
        for axes, m in zip(panels, measures, strict=True)
    ]
    panels[0].set_ylabel(_axis_title(style), size=_FONT_PT)
    for axes, measure, last_values in zip(panels, measures, ends, strict=True):
        axes.set_title(MEASURES[measure], size=_FONT_PT + 2)
        _name_lines(axes, last_values, style.highlighted, gap=0.062)
    return chart_file(figure, dpi=_DPI)


def stages_chart(curves: Sequence[Curve], measures: Sequence[str], style: ChartStyle = ChartStyle()) -> bytes:
    """A PNG of one order, with the stages side by side and a row for each measure."""
    stages = sorted({curve.stage for curve in curves})
    figure = Figure((_WIDTH_INCHES, 3.1 * len(measures)), layout="constrained")
    rows = figure.subplots(len(measures), len(stages), sharex=True, sharey=True, squeeze=False)
    ends = {}
    for row, measure in zip(rows, measures, strict=True):
        for axes, stage in zip(row, stages, strict=True):
            own = [curve for curve in curves if (curve.measure, curve.stage) == (measure, stage)]
            ends[measure] = _plot(axes, own, style, small=True)
            if measure == measures[0]:
                axes.set_title(f"{stage}%", size=_FONT_PT + 2)
        row[0].set_ylabel(MEASURES[measure], size=_FONT_PT - 1)
    for row, measure in zip(rows, measures, strict=True):
        _name_lines(row[-1], ends[measure], style.highlighted, gap=0.085)
    return chart_file(figure, dpi=_DPI)


def deletion_chart(
    curves: Sequence[DeletionCurve], highlighted: str | None = None, of_what: str = "the class"
) -> bytes:
    """A PNG of one stage. The lines all end together, so they are named in the order of their areas."""
    figure = Figure((_WIDTH_INCHES, 4.2), layout="constrained")
    axes = figure.add_subplot()
    for curve in sorted(curves, key=lambda one: -one.area):
        label = f"{title_of(curve.method)}: {curve.area:.2f}"
        _line(axes, 100 * np.array(curve.erased), np.array(curve.probability), curve.method, highlighted, label=label)
    axes.set(xlim=(0, 100), ylim=(-0.02, 1.02))
    axes.set_xlabel("Percent of the ink erased, starting with what the map ranks highest", size=_FONT_PT)
    axes.set_ylabel(f"Probability of {of_what}", size=_FONT_PT)
    _tidy(axes)
    figure.legend(
        loc="outside right upper",
        title="Area; lower is better",
        title_fontsize=_FONT_PT,
        fontsize=_FONT_PT,
        labelcolor="linecolor",
        frameon=False,
    )
    return chart_file(figure, dpi=_DPI)


def _plot(axes: Axes, curves: list[Curve], style: ChartStyle, small: bool = False) -> dict[str, float]:
    """Returns each method's last defined value."""
    ends = {}
    for curve in curves:
        floor, ceiling = curve.floor or 0.0, 1.0 if curve.ceiling is None else curve.ceiling
        zero, unit = (floor, ceiling - floor) if style.between_floor_and_ceiling else (0.0, 1.0)
        values = (np.array(curve.correlation, float) - zero) / max(unit, 1e-6)
        if not np.isfinite(values).any():
            continue
        if style.between_floor_and_ceiling:
            values[0] = 1  # The original is compared with itself, and not with another draw of its noise.
        steps, colour = np.arange(len(values)), _STYLES.get(curve.method, _REFERENCE_STYLE)[0]
        _line(axes, steps, values, curve.method, style.highlighted, small=small)
        ends[curve.method] = float(values[np.isfinite(values)][-1])
        axes.set_xticks(steps, curve.layers, rotation=90 if small else 45, ha="center" if small else "right")
        if style.highlighted not in (None, curve.method):
            continue
        if style.spread:
            deviation = np.array(getattr(curve, style.spread), float) / max(unit, 1e-6)
            axes.fill_between(steps, values - deviation, values + deviation, color=colour, alpha=0.13, lw=0)
        if not style.between_floor_and_ceiling:
            if abs(floor) >= _MIN_FLOOR_DRAWN:
                axes.axhline(floor, color=colour, ls="--", lw=1.1)
            if curve.ceiling is not None:
                axes.axhline(ceiling, color=colour, ls=":", lw=1.4)
    axes.axhline(0, color="#999999", lw=1, zorder=0)
    _tidy(axes, small)
    return ends


def _line(
    axes: Axes, x: np.ndarray, y: Floats, method: str, highlighted: str | None, small: bool = False, label: str = ""
) -> None:
    colour, marker = _STYLES.get(method, _REFERENCE_STYLE)
    is_faded = highlighted not in (None, method) and method != RANDOM
    width = 1.5 if small else 2.2
    axes.plot(
        x,
        y,
        color=colour,
        marker=marker,
        markersize=3.5 if small else 6,
        linestyle="-." if method in _REFERENCES else "-",
        linewidth=1.7 * width if method == highlighted else width,
        alpha=_FADED if is_faded else 1,
        zorder=3 if method == highlighted else 2,
        label=label,
    )


def _name_lines(axes: Axes, ends: dict[str, float], highlighted: str | None, gap: float) -> None:
    """Each name stands as near its line's end as a `gap` between names, in heights of the panel, allows."""
    if not ends:
        return
    low, high = axes.get_ylim()
    methods = sorted(ends, key=ends.__getitem__)
    wanted = (np.array([ends[method] for method in methods]) - low) / (high - low)
    stacked = gap * np.arange(len(methods))
    heights = isotonic_regression(wanted - stacked).x.clip(0.02, max(1 - stacked[-1], 0.02)) + stacked
    for method, end, height in zip(methods, wanted, heights, strict=True):
        colour = _STYLES.get(method, _REFERENCE_STYLE)[0]
        alpha = 0.45 if highlighted not in (None, method) else 1
        leader = {"arrowstyle": "-", "color": colour, "lw": 0.7, "alpha": alpha, "relpos": (0, 0.5)}
        weight = "bold" if method == highlighted else "normal"
        style: dict[str, Any] = {
            "color": colour,
            "size": _FONT_PT - 1,
            "va": "center",
            "alpha": alpha,
            "weight": weight,
        }
        axes.annotate(title_of(method), (0.96, end), (1.08, height), "axes fraction", arrowprops=leader, **style)


def _axis_title(style: ChartStyle) -> str:
    return "From chance (0) to ceiling (1)" if style.between_floor_and_ceiling else "Rank correlation with the original"


def _tidy(axes: Axes, small: bool = False) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=_FONT_PT - (2.5 if small else 0.5))

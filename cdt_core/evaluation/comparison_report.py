"""A Comparison as tables and figures, for the command line and the Cohort page alike."""

import math
from collections.abc import Sequence
from itertools import cycle
from pathlib import PurePath

from matplotlib.figure import Figure

from cdt_core.batch.results_csv import as_text, csv_file
from cdt_core.clock.opinion import NETWORK, SHORTCUT
from cdt_core.clock.scale import SHULMAN_1993, Scale
from cdt_core.drawing.drawing import Pixels
from cdt_core.evaluation.comparison import RATERS, RULES, Comparison, Disagreement
from cdt_core.evaluation.table import Table
from cdt_core.figures.canvas import BLACK, GREEN, GREY, INDIGO, PURPLE, SKY, css

MAX_IN_A_GALLERY = 24
METHOD = (
    "Intervals are 95%: Wilson's for a share, and otherwise by a bootstrap over clocks, which is too narrow on few "
    "clocks and gives none if every resample agrees. Sensitivity and specificity are tested by McNemar's exact test, "
    "and the rest by a paired permutation test. No p is corrected for the number of tests."
)
_TITLES = {RATERS: "Raters", RULES: "Rules", NETWORK: "Our network", SHORTCUT: "Shortcut (teaching model)"}
_MEASURE_TITLES = {
    "kappa": "Kappa, pass or fail",
    "weighted_kappa": "Weighted kappa, score",
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "auc": "Area under the ROC curve",
}
_LINES = tuple(zip(map(css, (BLACK, INDIGO, GREEN, PURPLE, SKY)), ("-", "--", "-.", ":", "-"), "osD^v", strict=True))
_GALLERY_ACROSS = 6
_MAX_NAME_LETTERS = 28
_SMALLEST_P_SHOWN = 0.001


def judge_title(name: str) -> str:
    return _TITLES.get(name, name)


def comparison_tables(found: Comparison) -> list[Table]:
    if not found.judges:
        return []
    rows = []
    for name, figures in found.judges.items():
        rows.append(
            [judge_title(name), *(str(getattr(figures, measure) or "undefined") for measure in _MEASURE_TITLES)]
        )
    title = f"Against the raters, on the same {found.clocks} clocks"
    tables = [Table(title, ["Whose score", *_MEASURE_TITLES.values()], rows, is_wide=True)]
    order = list(_MEASURE_TITLES)
    pairs = list(dict.fromkeys((one.first, one.second) for one in found.differences))
    rows = []
    for one in sorted(
        found.differences, key=lambda one: (pairs.index((one.first, one.second)), order.index(one.measure))
    ):
        p = f"{one.p:.3f}" if one.p >= _SMALLEST_P_SHOWN else f"under {_SMALLEST_P_SHOWN}"
        pair = f"{judge_title(one.first)} minus {judge_title(one.second)}"
        rows.append([pair, _MEASURE_TITLES[one.measure], str(one.difference), p])
    if rows:
        tables.append(Table("Paired differences", ["Pair", "Measure", "Difference", "p"], rows, is_wide=True))
    return tables


def disagreements_table(found: Comparison, scale: Scale) -> Table:
    judges = list(dict.fromkeys(name for one in found.disagreements for name in one.passed))
    rows = []
    for one in found.disagreements:
        answers = (answer_of(one, name, scale) if name in one.passed else "" for name in judges)
        rows.append([one.source, str(one.page), str(one.clock), *answers])
    title = f"Clocks on which they differ: {len(rows)} ({scale.best} is the best score)"
    return Table(title, ["File", "Page", "Clock", *map(judge_title, judges)], rows)


def answer_of(clock: Disagreement, judge: str, scale: Scale) -> str:
    verdict, score = "pass" if clock.passed[judge] else "fail", clock.scores[judge]
    return verdict if score is None else f"{verdict}, {SHULMAN_1993.convert(score, scale)}"


def comparison_csv(found: Comparison, scale: Scale) -> bytes:
    rows = [[sentence] for sentence in (METHOD, *found.warnings)]
    for table in (*comparison_tables(found), disagreements_table(found, scale)):
        rows += [[], [table.title], table.header, *table.rows]
    return csv_file(map(as_text, row) for row in rows)


def roc_figure(found: Comparison) -> Figure | None:
    """None unless the raters both pass and fail some. A marker is where that judge itself parts pass from fail."""
    curves = {name: figures for name, figures in found.judges.items() if figures.auc}
    if not curves:
        return None
    figure = Figure((6.2, 5.6), layout="constrained")
    axes = figure.add_subplot()
    axes.plot([0, 1], [0, 1], color=css(GREY), lw=0.8)
    lines = []
    for figures, (colour, style, marker) in zip(curves.values(), cycle(_LINES)):
        lines += axes.plot(*zip(*figures.roc, strict=True), color=colour, ls=style, lw=2)
        axes.plot(
            1 - (figures.specificity.value or 0), figures.sensitivity.value or 0, color=colour, marker=marker, ms=8
        )
    labels = [f"{judge_title(name)}: area {figures.auc}" for name, figures in curves.items()]
    axes.legend(lines, labels, loc="lower right", frameon=False, fontsize=9)
    axes.set(xlabel="Good clocks that fail (1 - specificity)", ylabel="Impaired clocks that fail (sensitivity)")
    axes.set_title(f"ROC curves on {found.clocks} clocks. A marker is each one's own verdict.", size=10)
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def gallery_figure(clocks: Sequence[tuple[Disagreement, Pixels]], total: int, scale: Scale) -> Figure:
    """The first of `total` clocks on which the judges differ, each with its picture."""
    rows = math.ceil(len(clocks) / _GALLERY_ACROSS)
    figure = Figure((13, 3.1 * rows + 0.4), layout="constrained")
    for number, (clock, picture) in enumerate(clocks, 1):
        axes = figure.add_subplot(rows, _GALLERY_ACROSS, number)
        axes.imshow(picture, cmap="gray", vmin=0, vmax=255)
        place = f" ({clock.page}, {clock.clock})" if (clock.page, clock.clock) != (1, 1) else ""
        # A file's name may hold dollar signs, which are not mathematics.
        axes.set_title(PurePath(clock.source).name[-_MAX_NAME_LETTERS:] + place, size=8, parse_math=False)
        axes.set_xlabel(
            "\n".join(f"{judge_title(one)}: {answer_of(clock, one, scale)}" for one in clock.passed), size=8
        )
        axes.set(xticks=[], yticks=[])
    figure.suptitle(
        f"{len(clocks)} of the {total} clocks on which they differ. {scale.best} is the best score.", size=11
    )
    return figure

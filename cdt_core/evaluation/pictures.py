"""Agreement as pictures: heat maps of the confusion matrices, and errors against the share of clocks reviewed."""

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from cdt_core.evaluation.confusion import Confusion, ReviewStep
from cdt_core.figures.canvas import BLACK, GREY, VERMILION, css
from cdt_core.figures.chart_file import chart_file

_COLOURS, _DARK_FROM, _DPI = "Blues", 0.55, 130


def cell_colours(share: float) -> tuple[str, str]:
    """A heat map's cell and the text on it."""
    return to_hex(colormaps[_COLOURS](float(share))), "#ffffff" if share > _DARK_FROM else css(BLACK)


def review_curve_png(steps: list[ReviewStep], clocks: int) -> bytes:
    figure = Figure((5.6, 3.9), layout="constrained")
    _draw_review_curve(figure.add_subplot(), steps, clocks)
    return chart_file(figure, dpi=_DPI)


def agreement_png(matrices: list[Confusion], steps: list[ReviewStep], clocks: int, caption: str) -> bytes:
    figure = Figure((11, 9.5), layout="constrained")
    *for_matrices, for_curve = figure.subplots(2, 2).flat
    for axes, matrix in zip(for_matrices, matrices, strict=True):
        _draw_heat_map(axes, matrix)
    _draw_review_curve(for_curve, steps, clocks)
    figure.suptitle(caption, size=10, wrap=True)
    return chart_file(figure, dpi=_DPI)


def _draw_heat_map(axes: Axes, matrix: Confusion) -> None:
    axes.imshow(matrix.shares, cmap=_COLOURS, vmin=0, vmax=1)
    for row, (shares, counts) in enumerate(zip(matrix.shares, matrix.counts, strict=True)):
        for column, (share, count) in enumerate(zip(shares, counts, strict=True)):
            if count:
                words = f"{share:.0%}\n({count})"
                axes.text(column, row, words, ha="center", va="center", color=cell_colours(share)[1], size=9)
    places = range(len(matrix.labels))
    axes.set_xticks(places, matrix.labels)
    axes.set_yticks(places, matrix.labels)
    axes.set(title=matrix.title, xlabel="Given", ylabel="Known")


def _draw_review_curve(axes: Axes, steps: list[ReviewStep], clocks: int) -> None:
    shares = [step.reviewed / clocks for step in steps]
    wrong = [step.false_passes + step.false_fails for step in steps]
    axes.plot([0, 1], [wrong[0], 0], "--", color=css(GREY), label="All, with clocks chosen at random")
    axes.plot([*shares, 1], [*wrong, 0], "o-", color=css(BLACK), label="All wrong verdicts", clip_on=False)
    false_passes = [step.false_passes for step in steps]
    axes.plot([*shares, 1], [*false_passes, 0], "s-", color=css(VERMILION), label="False passes", clip_on=False)
    flagged_share = shares[1]
    axes.axvline(flagged_share, color=css(GREY), ls=":", label=f"The flagged ({flagged_share:.0%})")
    axes.set(xlim=(0, 1), ylim=(0, 1.5 * max(wrong[0], 1)))
    axes.set(xlabel="Share of clocks that a person reviews", ylabel="Wrong verdicts left")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, fontsize=9)

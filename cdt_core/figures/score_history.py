"""A patient's score across dates."""

from collections import defaultdict
from itertools import cycle, pairwise

from matplotlib.dates import DateFormatter, date2num
from matplotlib.figure import Figure

from cdt_core.case.case import Case
from cdt_core.case.visits import History, series_of
from cdt_core.clock.scale import SHULMAN_1993, Verdict
from cdt_core.figures.canvas import BLACK, BLUE, GREEN, PURPLE, css
from cdt_core.figures.chart_file import chart_file
from cdt_core.figures.colours import VERDICT_COLOURS
from cdt_core.wording.review import READER_WORDS

SIZE_INCHES = 9, 2.1
_DPI, _MAX_DATES_NAMED, _MIN_PADDING_DAYS = 130, 8, 5


def score_history_png(history: History) -> bytes | None:
    """A line joins only scores that can be compared. None with fewer than two dated clocks of the one patient."""
    cases = [column.case for column in history.columns if column.case.visit.date and not column.odd_patient]
    if len(cases) < 2:
        return None
    series: dict[tuple[str, ...], list[Case]] = defaultdict(list)
    for case in cases:
        series[series_of(case)].append(case)

    figure = Figure(SIZE_INCHES, layout="constrained")
    axes = figure.add_subplot()
    scale = SHULMAN_1993
    axes.axhspan(scale.worst_passing + 0.5, scale.worst + 0.5, color=VERDICT_COLOURS[Verdict.FAIL], alpha=0.07, lw=0)
    styles = zip(cycle(map(css, (BLUE, BLACK, GREEN, PURPLE))), cycle("os^D"))
    for members, (colour, marker) in zip(series.values(), styles, strict=False):
        axes.plot(list(map(_day, members)), [one.score for one in members], marker=marker, color=colour)
        axes.lines[-1].set_label(_series_name(members[0]))
        for unsure in (one for one in members if one.needs_review):
            axes.annotate("needs review", (_day(unsure), unsure.score), (6, 4), textcoords="offset points", size=8)

    days = sorted(set(map(_day, cases)))
    padding = max(0.08 * (days[-1] - days[0]), _MIN_PADDING_DAYS)
    axes.set(xlim=(days[0] - padding, days[-1] + padding), ylim=(scale.worst + 0.5, scale.best - 0.5))
    axes.set_yticks(scale.scores, ["best 1", "2", "fail 3", "4", "5", "worst 6"])
    axes.set_ylabel("Shulman score")
    axes.xaxis_date()
    if len(days) <= _MAX_DATES_NAMED and _far_apart(days):
        axes.set_xticks(days)
    axes.xaxis.set_major_formatter(DateFormatter("%Y-%m-%d"))  # type: ignore[no-untyped-call]
    axes.tick_params(labelsize=8)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right upper", frameon=False, fontsize=8)
    return chart_file(figure, dpi=_DPI)


def _day(case: Case) -> float:
    return float(date2num(case.visit.date))  # type: ignore[no-untyped-call]


def _far_apart(days: list[float]) -> bool:
    """Whether their labels would clear one another."""
    span = days[-1] - days[0]
    return all(after - before >= span / _MAX_DATES_NAMED for before, after in pairwise(days))


def _series_name(case: Case) -> str:
    name: str = case.visit.task
    if (case.settings.reader, case.settings.scheme) != ("neural", "shulman"):
        name += f"\n{READER_WORDS[case.settings.reader]} reader\n{case.settings.scheme} scheme"
    return name

"""What the public functions return. Each prints as text, and shows itself in a notebook."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from cdt_core.case.json_lines import Line
from cdt_core.clock.scale import Scale
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.evaluation.agreement import Agreement
from cdt_core.evaluation.comparison import Comparison
from cdt_core.evaluation.comparison_report import comparison_tables
from cdt_core.evaluation.table import Table
from cdt_core.evaluation.tables import agreement_tables
from cdt_core.explain.catalogue import RANDOM, title_of
from cdt_core.explain.curves import Curve, DeletionCurve
from cdt_core.explain.verdicts import JUDGED_MEASURES, Judgement, MethodVerdict, method_verdicts
from cdt_core.figures import notebook, trust_table
from cdt_core.figures.canvas import to_png
from cdt_core.figures.check_charts import deletion_chart, sanity_chart

_MIN_TELLING_FALL = 0.05


@dataclass(frozen=True, eq=False)
class Saliency:
    """`maps` has the shape of `image`, the network's input. So has `baseline`, the input with nothing drawn on it.

    `layer` is the one that the method looked at, if it looks at one. `caption` says what was explained.
    """

    maps: Floats = field(repr=False)
    method: str
    target: str | int
    image: Floats = field(repr=False)
    baseline: Floats = field(repr=False)
    layer: str | None
    caption: str = field(repr=False)
    _draw: Callable[[], Pixels] = field(repr=False)

    def to_png(self) -> bytes:
        """For a caller's own model, the channels are summed."""
        return to_png(self._draw())

    def _repr_html_(self) -> str:
        return notebook.picture(self.to_png(), f"{title_of(self.method)}. {self.caption}")


@dataclass(frozen=True, eq=False, repr=False)
class SanityCheck:
    """`curves` has one for each method and measure. `layer` is Grad-CAM's, on a caller's own model."""

    curves: list[Curve]
    layer: str | None = None

    @property
    def passes(self) -> dict[str, bool | None]:
        """By method, whether it depends on the weights. None if the summary says Unsure, or its maps were constant."""
        return {one.method: _passes(one.depends_on_weights) for one in self._verdicts()}

    def summary(self) -> str:
        return str(self._table())

    def to_png(self) -> bytes:
        return sanity_chart(self.curves, JUDGED_MEASURES)

    def _verdicts(self) -> list[MethodVerdict]:
        return method_verdicts(self.curves, [], self.curves[0].stage)

    def _table(self) -> Table:
        return _verdict_table(f"Sanity check{_on(self.layer)}", self._verdicts(), questions=(0, 2))

    def __repr__(self) -> str:
        return self.summary()

    def _repr_html_(self) -> str:
        return _check_html(self._table(), self.to_png(), [trust_table.RULES[0], trust_table.RULES[2]])


@dataclass(frozen=True, eq=False, repr=False)
class DeletionCheck:
    """`curves` has one for each method, and one for "random". `layer` is Grad-CAM's, on a caller's own model."""

    curves: list[DeletionCurve]
    layer: str | None = None

    @property
    def areas(self) -> dict[str, float]:
        """By method, and for "random". Lower is better."""
        return {curve.method: curve.area for curve in self.curves}

    def summary(self) -> str:
        return str(self._table())

    def to_png(self) -> bytes:
        return deletion_chart(self.curves)

    def _table(self) -> Table:
        title = f"Deletion check{_on(self.layer)}: the area, minus random order's {self.areas[RANDOM]:.2f}"
        chance = next(curve for curve in self.curves if curve.method == RANDOM)
        if np.ptp(chance.probability) < _MIN_TELLING_FALL:
            title += ". Erasing hardly changes this model's output, so these verdicts say little"
        return _verdict_table(title, method_verdicts([], self.curves, self.curves[0].stage), questions=(1,))

    def __repr__(self) -> str:
        return self.summary()

    def _repr_html_(self) -> str:
        return _check_html(self._table(), self.to_png(), [trust_table.RULES[1]])


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """`lines` are the clocks' results, as `cdt score --json` gives them."""

    _agreement: Agreement
    _comparison: Comparison
    _scale: Scale
    lines: list[Line]

    def to_dict(self) -> dict[str, Any]:
        """The measures of `cdt evaluate --json`."""
        return asdict(self._agreement) | {"comparison": asdict(self._comparison)}

    def summary(self) -> str:
        return "\n\n".join([*self._warnings(), *map(str, self._tables())])

    def _warnings(self) -> list[str]:
        return self._agreement.warnings + self._comparison.warnings

    def _tables(self) -> list[Table]:
        return agreement_tables(self._agreement, self._scale) + comparison_tables(self._comparison)

    def __repr__(self) -> str:
        return self.summary()

    def _repr_html_(self) -> str:
        return notebook.paragraphs(self._warnings()) + "".join(map(_table_html, self._tables()))


def _table_html(table: Table) -> str:
    return notebook.paragraphs([table.title]) + notebook.table(table.header, table.rows)


def _check_html(table: Table, chart: bytes, rules: list[str]) -> str:
    small_print = notebook.paragraphs([*rules, trust_table.INTERVAL_RULE])
    return _table_html(table) + notebook.picture(chart, "The curves") + small_print


def _on(layer: str | None) -> str:
    return f", with Grad-CAM on {layer}" if layer else ""


def _passes(judgement: Judgement | None) -> bool | None:
    return judgement.answer.passes if judgement else None


def _verdict_table(title: str, verdicts: list[MethodVerdict], questions: tuple[int, ...]) -> Table:
    rows = []
    for verdict in verdicts:
        figures, row = trust_table.figures_of(verdict), [title_of(verdict.method)]
        for index in questions:
            judgement = verdict.judgements[index]
            row.append(
                f"{trust_table.ANSWER_WORDS[judgement.answer]}: {figures[index]}" if judgement else figures[index]
            )
        rows.append(row)
    return Table(title, ["Method", *(trust_table.QUESTIONS[index] for index in questions)], rows)

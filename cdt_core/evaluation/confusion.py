"""Confusion matrices that keep the clocks of each cell, and the errors that are left as more clocks are reviewed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from cdt_core.case.json_lines import Line
from cdt_core.clock.scale import SHULMAN_1993, Scale
from cdt_core.evaluation.labelled import Labelled

# A matrix's title, and the labels of its rows and columns.
Heading = tuple[str, list[str]]
_AT_THE_PASS_MARK = SHULMAN_1993.worst_passing, SHULMAN_1993.worst_passing + 1
# Each step sends these to a person, besides those of the steps before it.
_REVIEW_STEPS: dict[str, Callable[[Line], bool]] = {
    "None": lambda _: False,
    "The flagged": lambda line: line["status"] == "needs_review",
    "And incomplete readings": lambda line: not line["reading_complete"],
    "And scores at the pass mark": lambda line: line["score"] in _AT_THE_PASS_MARK,
}


@dataclass(frozen=True)
class Confusion:
    """`cells[known][given]` are that cell's clocks. Both run in the order of `labels`, best first."""

    title: str
    labels: list[str]
    cells: list[list[list[Line]]]

    @property
    def counts(self) -> list[list[int]]:
        return [[len(cell) for cell in row] for row in self.cells]

    @property
    def shares(self) -> list[list[float]]:
        """Of each known score's clocks, as in Figs. 3 and 4 of Suermann et al. A row with no clocks is all 0."""
        return [[count / max(sum(row), 1) for count in row] for row in self.counts]


@dataclass(frozen=True)
class ReviewStep:
    """If a person checks `reviewed` clocks, these wrong verdicts are left among the others."""

    name: str
    reviewed: int
    false_passes: int
    false_fails: int


def headings(scale: Scale) -> list[Heading]:
    scores = [str(score) for score in scale.scores]
    return [
        ("Pass or fail", ["pass", "fail"]),
        (f"Scores ({scale.best} is best)", scores),
        ("Scores, off by one counted as right", scores),
    ]


def confusions(read: list[Labelled], scale: Scale) -> list[Confusion]:
    """One for each of the `headings`."""

    def matrix(heading: Heading, places: Iterable[tuple[int, int]]) -> Confusion:
        title, labels = heading
        cells: list[list[list[Line]]] = [[[] for _ in labels] for _ in labels]
        for (row, column), (_, _, line) in zip(places, read, strict=True):
            cells[row][column].append(line)
        return Confusion(title, labels, cells)

    passes, rank = SHULMAN_1993.passes, SHULMAN_1993.scores.index
    verdicts = [(int(not passes(known)), int(not passes(line["score"]))) for known, _, line in read]
    ranks = [(rank(known), rank(line["score"])) for known, _, line in read]
    lenient = [(known, known if abs(known - given) <= 1 else given) for known, given in ranks]
    return list(map(matrix, headings(scale), (verdicts, ranks, lenient)))


def errors_by_review(read: list[Labelled]) -> list[ReviewStep]:
    steps, left, passes = [], read, SHULMAN_1993.passes
    for name, is_reviewed in _REVIEW_STEPS.items():
        left = [(known, entry, line) for known, entry, line in left if not is_reviewed(line)]
        verdicts = [(passes(known), passes(line["score"])) for known, _, line in left]
        false_passes, false_fails = verdicts.count((False, True)), verdicts.count((True, False))
        steps.append(ReviewStep(name, len(read) - len(left), false_passes, false_fails))
    return steps

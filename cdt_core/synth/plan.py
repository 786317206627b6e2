"""What a generated clock is to show, and a plan for each error of the Shulman rubric."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

FaceStyle = Literal["round", "oval", "square", "open", "retraced", "repeated", "printed", "absent"]
Clutter = Literal[
    "word", "caption", "crossing_out", "tally", "minute_ticks", "smiley", "ringed_numerals", "doodle", "blob",
    "dashes", "inner_ring", "units", "stray_line",
]  # fmt: skip
Script = Literal["western", "arabic", "chinese"]
# Below this `mess`, a writer has schoolbook digits and plain arrows, so that tests and samples look alike.
TIDY_MESS = 0.1


@dataclass(frozen=True)
class PaperStyle:
    """How a clock on paper departs from one on a tablet. Lengths are shares of the face's radius.

    `reaches` gives each numeral's distance from the centre as a share of the rim's. A numeral whose reach is None
    follows the rim, with its outer edge `inset` inside it.
    """

    numeral_height: float
    reaches: tuple[float | None, ...]
    inset: float = 0.05
    clutter: tuple[Clutter, ...] = ()
    tremor: float = 0.0
    script: Script = "western"


@dataclass(frozen=True)
class ClockPlan:
    """`places` and `hands` are positions on an even dial: 3 is due right. A value of None is illegible.

    `hands` lists the hour hand first. `mess` runs from 0, a tidy writer, to 1.
    """

    values: tuple[int | None, ...] = tuple(range(1, 13))
    places: tuple[float, ...] = tuple(range(1, 13))
    hands: tuple[float, ...] = (11.1, 2)
    hands_start: Literal["hub", "numeral", "chord"] = "hub"
    face: FaceStyle = "round"
    roman: bool = False
    outside: bool = False
    turned_with_rim: bool = False
    ticks: bool = False
    spokes: bool = False
    writing: str = ""
    scribbles: int = 0
    mess: float = 0.0
    paper: PaperStyle | None = None

    @property
    def tidy(self) -> bool:
        return self.mess < TIDY_MESS

    def without(self, *values: int) -> "ClockPlan":
        kept = [i for i, value in enumerate(self.values) if value not in values]
        paper = self.paper and replace(self.paper, reaches=tuple(self.paper.reaches[i] for i in kept))
        kept_values, kept_places = tuple(self.values[i] for i in kept), tuple(self.places[i] for i in kept)
        return replace(self, values=kept_values, places=kept_places, paper=paper)

    def rewriting(self, changes: dict[int, int | None]) -> "ClockPlan":
        return replace(self, values=tuple(changes.get(value or 0, value) for value in self.values))


def _spaced(*places: float) -> Callable[[ClockPlan], ClockPlan]:
    return lambda plan: replace(plan, places=places, hands=(places[10], places[1]))


_FOURTEEN_PLACES = tuple(value * 12 / 14 for value in range(1, 15))
_crowded = _spaced(*(0.55 * value for value in range(1, 12)), 0)

# name: the score that the rubric gives at 11:10, and the change to a flawless plan
FAULTS: dict[str, tuple[int, Callable[[ClockPlan], ClockPlan]]] = {
    "none": (1, lambda plan: plan),
    "roman": (1, lambda plan: replace(plan, roman=True)),
    "ticks": (1, lambda plan: replace(plan, ticks=True)),
    "uneven": (2, _spaced(0.8, 1.6, 2.4, 3.2, 4.1, 5.2, 6.8, 8.2, 9.3, 10.2, 11.1, 12)),
    "outside": (2, lambda plan: replace(plan, outside=True)),
    "inverted": (2, lambda plan: replace(plan, turned_with_rim=True)),
    "spokes": (2, lambda plan: replace(plan, spokes=True)),
    "minute_on_ten": (3, lambda plan: replace(plan, hands=(11.1, 10))),
    "one_hand": (3, lambda plan: replace(plan, hands=(11.1,))),
    "no_hands": (3, lambda plan: replace(plan, hands=())),
    "time_written": (3, lambda plan: replace(plan, hands=(), writing="11:10")),
    "hands_from_numeral": (3, lambda plan: replace(plan, hands_start="numeral")),
    "omitted": (4, lambda plan: plan.without(7)),
    "repeated": (4, lambda plan: plan.rewriting({5: 4})),
    "swapped": (4, lambda plan: plan.rewriting({4: 8, 8: 4})),
    "beyond_twelve": (4, lambda plan: replace(plan, values=(*range(1, 15),), places=_FOURTEEN_PLACES)),
    "counter_clockwise": (4, lambda plan: replace(plan, places=tuple(12 - place for place in plan.places))),
    "crowded": (4, _crowded),
    "severe": (5, lambda plan: replace(_crowded(plan), hands=()).without(2, 6, 9, 11).rewriting({7: 4})),
    "word": (6, lambda plan: replace(plan, values=(), places=(), hands=(), writing="clock")),
    "scribble": (6, lambda plan: replace(plan, values=(), places=(), hands=(), scribbles=4)),
}

"""What readers and rules say of a clock, as codes and numbers. `cdt_core.wording` makes the sentences."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from cdt_core.clock.corrections import Correction
from cdt_core.clock.elements import Point
from cdt_core.clock.scale import SHULMAN_1993

Value = bool | int | float | tuple[int | None, ...] | None
Outcome = Literal["met", "minor", "failed", "not_applicable"]


@dataclass(frozen=True)
class Statement:
    """`values` are what was measured and `limits` what they were held against, each with its unit in its name.

    `spots` are the places that it concerns, in the clock's own pixels. `stored_text` is the sentence with which it
    was saved: a reopened record reads as it did when it was signed.
    """

    code: str
    values: Mapping[str, Value] = field(default_factory=dict, hash=False)
    limits: Mapping[str, Value] = field(default_factory=dict, hash=False)
    spots: tuple[Point, ...] = ()
    stored_text: str | None = None

    def number(self, name: str) -> float:
        """The value or limit of this name, which must be a number."""
        found = self.values[name] if name in self.values else self.limits[name]
        assert isinstance(found, int | float), name
        return found


@dataclass(frozen=True)
class Criterion(Statement):
    """One test of a scheme, and how the clock fared."""

    outcome: Outcome = "met"


@dataclass(frozen=True)
class Finding(Statement):
    """A kind of error that a clinician would name. It informs, and does not add to the score."""


@dataclass(frozen=True)
class Note(Statement):
    """Something that was done to the page."""


@dataclass(frozen=True)
class Doubt(Statement):
    """Something that is unsure. Those that could change pass or fail become the result's review reasons.

    With `changes`, it is another reading, with this `probability` and, if its score differs, `score_otherwise`.
    A doubt `of_the_page` holds whichever reader is used.
    """

    probability: float = 1.0
    changes: tuple[Correction, ...] = ()
    score_otherwise: int | None = None
    of_the_page: bool = False

    @property
    def spot(self) -> Point | None:
        return self.spots[0] if self.spots else None


@dataclass(frozen=True)
class Fault(Statement):
    """One thing that is wrong with the drawing. `criterion` is the one that it breaks, which may have several.

    With a `doubt`, a misreading could have made it, and it is asked about and never stated. One that a clinician
    `added` may be in their `own_words`.
    """

    criterion: Criterion = field(kw_only=True)
    doubt: Doubt | None = field(default=None, kw_only=True)
    added: bool = field(default=False, kw_only=True)
    own_words: str = field(default="", kw_only=True)

    @property
    def sure(self) -> bool:
        return self.doubt is None

    @property
    def minor(self) -> bool:
        """It is as grave as its criterion's outcome, unless a clinician's judgement gave it a `level` of its own."""
        if "level" in self.values:
            return SHULMAN_1993.passes(int(self.number("level")))
        return self.criterion.outcome == "minor"

    @property
    def numerals(self) -> tuple[int | None, ...]:
        """The values that it names, with None for an illegible numeral."""
        return numerals_in(self.values)


def numerals_in(values: Mapping[str, Value], name: str = "numerals") -> tuple[int | None, ...]:
    """Those that are listed under this name, if any."""
    named = values.get(name, ())
    assert isinstance(named, tuple)
    return named

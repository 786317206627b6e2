"""One clock with everything known about it. Every change gives a new Case."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from cdt_core.case import json_lines
from cdt_core.clock.assessment import Assessment, headline, meaning, passes
from cdt_core.clock.corrections import Correction
from cdt_core.clock.reading import Reading
from cdt_core.clock.time import ClockTime
from cdt_core.clock.visit import SignOff, Visit
from cdt_core.errors import InputError
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.schemes import assess
from cdt_core.version import VERSION

if TYPE_CHECKING:
    from cdt_core.drawing.drawing import Drawing, Pixels
    from cdt_core.drawing.process import ProcessMeasures
    from cdt_core.reading.readers import Evidence

# The weights that each reader uses.
READERS = {"neural": ("detector", "numerals"), "classical": ("digits",)}


@dataclass(frozen=True)
class Settings:
    time: ClockTime = ClockTime()
    scheme: str = "shulman"
    reader: str = "neural"
    limits: Limits = Limits()

    def assess(self, reading: Reading) -> Assessment:
        return assess(reading, self.time, self.scheme, self.limits)


@dataclass(frozen=True)
class Origin:
    """The file, its page or record, and the clock on that page, both counted from 1."""

    source: str
    page: int = 1
    clock: int = 1


@dataclass(frozen=True)
class Unreadable:
    origin: Origin
    error: str

    def to_dict(self) -> dict[str, Any]:
        return json_lines.unreadable_line(self)

    def summary(self) -> str:
        return json_lines.summary(self.to_dict())


@dataclass(frozen=True, eq=False)
class Case:
    """The machine's reading, the corrections and the sign-off are kept apart.

    `picture` is the clock's crop, in whose pixels `pen` and the readings lie. `assessment` scores the
    corrected reading. `evidence` holds the reader's working, and is not saved.
    """

    origin: Origin
    picture: Pixels = field(repr=False)
    pen: Drawing | None = field(repr=False)
    settings: Settings
    machine_reading: Reading = field(repr=False)
    machine_assessment: Assessment = field(repr=False)
    assessment: Assessment
    process: ProcessMeasures | None
    versions: dict[str, str]
    corrections: tuple[Correction, ...] = ()
    visit: Visit = Visit()
    sign_off: SignOff | None = None
    evidence: Evidence | None = field(default=None, repr=False)

    @property
    def reading(self) -> Reading:
        return self.machine_reading.corrected(self.corrections)

    @property
    def score(self) -> int:
        """1 (best) to 6: the clinician's if signed, else the rules'."""
        return self.sign_off.score if self.sign_off else self.assessment.score

    @property
    def passed(self) -> bool:
        return passes(self.score)

    @property
    def needs_review(self) -> bool:
        return self.assessment.needs_review and self.sign_off is None

    @property
    def headline(self) -> str:
        return headline(self.score, self.needs_review)

    @property
    def main_reason(self) -> str:
        if self.sign_off and self.score != self.assessment.score:
            return f"The clinician overrode the rules' score of {self.assessment.score}: “{self.sign_off.reason}”."
        return (self.sign_off and self.sign_off.reason) or self.assessment.main_reason

    @property
    def meaning(self) -> str:
        return meaning(self.score, self.needs_review)

    @property
    def conditions(self) -> dict[str, str]:
        printed = self.machine_reading.face.kind == "printed"
        return {
            "Task": self.visit.task,
            "Circle": self.visit.circle or ("printed" if printed else "free"),
            "Device": self.visit.device or (self.pen.device if self.pen else None) or "not recorded",
            "Time asked for": str(self.settings.time),
            "Scheme": self.settings.scheme,
        }

    def rescored(self, settings: Settings | None = None, corrections: tuple[Correction, ...] | None = None) -> Case:
        """Under other settings or corrections, without running a network. The result is unsigned again."""
        versions = self.versions | {"software": VERSION}
        case = replace(self, settings=settings or self.settings, versions=versions, sign_off=None)
        case = case if corrections is None else replace(case, corrections=corrections)
        process = None
        if case.pen:
            from cdt_core.drawing.process import measure_process  # numpy would slow `import cdt_core`

            process = measure_process(case.pen, case.reading)
        machine, corrected = case.settings.assess(case.machine_reading), case.settings.assess(case.reading)
        return replace(case, machine_assessment=machine, assessment=corrected, process=process)

    def signed(self, score: int, reason: str = "") -> Case:
        if score != self.assessment.score and not reason.strip():
            raise InputError("Give a reason for overriding the score.")
        return replace(self, sign_off=SignOff(score, reason.strip()))

    def to_dict(self) -> dict[str, Any]:
        """The line that `cdt score --json` prints."""
        return json_lines.case_line(self)

    def summary(self) -> str:
        return json_lines.summary(self.to_dict())

"""Case file format 2. Frozen once released, like format 1, whose unchanged parts it shares.

Codes, measures and limits are open sets of names, so that a new one needs no new format. Everything that is said of
the clock is stored both as a code with its numbers, for programs, and as the sentence that was shown.
"""

from typing import Literal

from pydantic import AwareDatetime

from cdt_core.case import format_1
from cdt_core.case.format_1 import Model, Point

Values = dict[str, bool | int | float | tuple[int | None, ...] | None]


class Coded(Model):
    code: str
    values: Values
    limits: Values
    spots: tuple[Point, ...]


class Remark(Coded):
    """A finding or a note."""

    text: str


class Doubt(Remark):
    probability: float
    changes: tuple[format_1.Correction, ...]
    score_otherwise: format_1.Score | None
    of_the_page: bool


class Criterion(Coded):
    name: str
    outcome: format_1.Outcome
    detail: str


class Reading(Model):
    reader: format_1.ReaderName
    face: format_1.Face
    numerals: tuple[format_1.Numeral, ...]
    hands: tuple[format_1.Hand, ...]
    spokes: bool
    writing: bool
    doubts: tuple[Doubt, ...]
    notes: tuple[Remark, ...]
    mm_per_pixel: float | None


class Settings(Model):
    """A limit that is not named has its default."""

    time: format_1.Time
    scheme: format_1.Scheme
    reader: format_1.ReaderName
    limits: dict[str, int | float | format_1.Grades]


class Visit(format_1.Visit):
    instruction: str
    language: str = ""
    done_text: str = ""
    hand_back_text: str = ""


class ScaleItem(Model):
    code: str
    points: int | None
    out_of: int
    checks: dict[str, bool]


class Assessment(Model):
    scheme: format_1.Scheme
    time: format_1.Time
    score: format_1.Score
    decided_by: str | None
    main_reason: str
    criteria: tuple[Criterion, ...]
    review_reasons: tuple[Doubt, ...]
    findings: tuple[Remark, ...]
    measures: dict[str, int | float | None]
    other_scales: tuple[ScaleItem, ...]
    reading_complete: bool


class SignOff(format_1.SignOff):
    signed_at: AwareDatetime | None
    signed_by: str


class Result(Model):
    """The rules' result before and after the corrections, and the clinician's, which is null until confirmed."""

    machine: Assessment
    corrected: Assessment
    sign_off: SignOff | None
    process: format_1.Process | None


class Clock(Model):
    """`reading` is the machine's, and `corrections` apply to it in order."""

    versions: dict[str, str]
    visit: Visit
    settings: Settings
    reading: Reading
    corrections: tuple[format_1.Correction, ...]
    result: Result
    drawing: format_1.Drawing


class Header(Model):
    format: Literal["cdt-case"]
    format_version: Literal[2]


class CopyComparison(Model):
    """The codes of the command clock's faults that the copy mended and kept, and of those that only the copy has."""

    mended: tuple[str, ...]
    kept: tuple[str, ...]
    new: tuple[str, ...]
    text: str


class CaseFile(Clock, Header):
    """One visit. Its first clock is at the top level, as in format 1."""

    second_clock: Clock | None
    copy_comparison: CopyComparison | None = None

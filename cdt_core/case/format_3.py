"""Case file format 3.

It shares its unchanged parts with formats 1 and 2. Faults are stored as they were shown, sure or as questions, so that
later rules cannot change what a record says.
"""

from typing import Annotated, Literal

from pydantic import Field

from cdt_core.case import format_1, format_2
from cdt_core.case.format_1 import Model


class Rim(Model):
    laps: float
    squareness_radii: float
    other_ink_laps: float = 0.0


class Settings(format_2.Settings):
    """The reader's name is open text, so that a new reader needs no new format."""

    reader: str  # type: ignore[assignment]


class EditedNote(Model):
    """It `started_from` our own sentences. `written_for` is a digest of the faults and notes as they then stood."""

    text: str
    started_from: str
    written_for: str


class Visit(format_2.Visit):
    edited_note: EditedNote | None = None


class Reading(format_2.Reading):
    reader: str  # type: ignore[assignment]
    rim: Rim
    crossing_out: bool = False


class Fault(format_2.Remark):
    """`criterion` is the code of the one that it breaks. It is sure unless it has a `doubt`.

    One that the clinician `added` may be in their `own_words`.
    """

    criterion: str
    doubt: format_2.Doubt | None
    added: bool = False
    own_words: str = ""


class Judgement(Model):
    """A fault that the clinician added, with the best score that it leaves possible, or struck out if that is null.

    `words` are the clinician's own, or those that were struck out. With a `time`, it holds for that time alone.
    """

    code: str
    best_score: format_1.Score | None
    values: format_2.Values
    words: str
    time: format_1.Time | None


class ScaleItem(format_2.ScaleItem):
    other_points: tuple[int, ...]
    left_out: Literal["override", "judgement"] | None = None


class Assessment(format_2.Assessment):
    other_scales: tuple[ScaleItem, ...]
    faults: tuple[Fault, ...]
    other_scores: tuple[format_1.Score, ...]
    time_shown: format_1.Time | None


class SignOff(format_2.SignOff):
    amends: bool = False


class Opinion(Model):
    score: format_1.Score
    pass_probability: Annotated[float, Field(ge=0, le=1)]


class Result(format_2.Result):
    """`second_opinion` is our score network's. No other network's is part of a record."""

    second_opinion: Opinion | None = None
    sign_off: SignOff | None
    machine: Assessment
    corrected: Assessment


class Drawing(format_1.Drawing):
    """`scan_jpeg` is the picture's crop before it was cleaned, in base64. A recording has none."""

    scan_jpeg: str | None = None


class Clock(format_2.Clock):
    """`id` is the same in every file of one clock. It is empty unless the dashboard took the drawing in.

    `was_signed` stays true when a change takes the signature back. The corrected result includes the `judgements`.
    """

    id: str = ""
    was_signed: bool = False
    visit: Visit
    settings: Settings
    reading: Reading
    judgements: tuple[Judgement, ...] = ()
    result: Result
    drawing: Drawing


class Header(Model):
    format: Literal["cdt-case"]
    format_version: Literal[3]


class CaseFile(Clock, Header):
    """One visit. Its first clock is at the top level, as in the earlier formats."""

    second_clock: Clock | None
    copy_comparison: format_2.CopyComparison | None = None

"""Case file format 1, as release be662b4 wrote it. Frozen: files in this format exist, so never change it.

Coordinates are pixels of the clock's crop. That release wrote every field, so none has a default: a file that lacks
one is damaged, and must not open as though it had no hands.
"""

import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Score = Annotated[int, Field(ge=1, le=6)]
Outcome = Literal["met", "minor", "failed", "not_applicable"]
Scheme = Literal["shulman", "suermann"]
ReaderName = Literal["neural", "classical"]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, from_attributes=True)


class Point(Model):
    x: Coordinate
    y: Coordinate


class Face(Model):
    centre: Point
    radius: Annotated[float, Field(gt=0, le=1e6)]
    kind: Literal["drawn", "printed", "absent"]
    aspect: Annotated[float, Field(gt=0, le=1)]
    tilt_deg: float
    closure: float
    wobble: float


class Alternative(Model):
    value: int | None
    probability: float


class Numeral(Model):
    id: int
    value: int | None
    centre: Point
    width: Coordinate
    height: Coordinate
    confidence: float
    alternatives: tuple[Alternative, ...]
    inverted: bool


class Hand(Model):
    id: int
    base: Point
    tip: Point
    confidence: float


class PutNumeral(Model):
    numeral: Numeral
    kind: Literal["put_numeral"]


class PutHand(Model):
    hand: Hand
    kind: Literal["put_hand"]


class PutFace(Model):
    face: Face
    kind: Literal["put_face"]


class Remove(Model):
    id: int
    kind: Literal["remove"]


Correction = Annotated[PutNumeral | PutHand | PutFace | Remove, Field(discriminator="kind")]


class Concern(Model):
    text: str
    spot: Point | None
    of_the_page: bool


class Doubt(Model):
    concern: Concern
    probability: float
    changes: tuple[Correction, ...]


class Reading(Model):
    reader: ReaderName
    face: Face
    numerals: tuple[Numeral, ...]
    hands: tuple[Hand, ...]
    spokes: bool
    writing: bool
    doubts: tuple[Doubt, ...]
    cautions: tuple[Concern, ...]
    notes: tuple[str, ...]


class Time(Model):
    hour: Annotated[int, Field(ge=1, le=12)]
    minute: Annotated[int, Field(ge=0, le=59)]


class Grades(Model):
    perfect: float
    okay: float


class Limits(Model):
    minute_tolerance: float
    hour_before: float
    hour_after: float
    hour_after_late: float
    hand_close_call: float
    hub_distance: float
    clearly_shorter: float
    mild_offset_deg: float
    poor_gap_deg: float
    poor_displacement_deg: float
    spacing_close_call: float
    mild_askew_deg: float
    poor_askew_deg: float
    outside_radius: float
    fewest_outside: int
    fewest_inverted: int
    severe_kinds: int
    severe_numerals: int
    fewest_numerals: int
    plausible: float
    vertical_tilt_deg: Grades
    horizontal_tilt_deg: Grades
    spacing_variation: Grades
    hand_angle_deg: Grades
    contour_closure: float
    contour_aspect: float
    contour_wobble: float
    moca_hub_distance: float


class Settings(Model):
    time: Time
    scheme: Scheme
    reader: ReaderName
    limits: Limits


class Visit(Model):
    patient_reference: str
    date: datetime.date | None
    rater: str
    task: Literal["command", "copy"]
    circle: Literal["printed", "free"] | None
    device: str
    notes: str


class Criterion(Model):
    name: str
    outcome: Outcome
    detail: str


class Assessment(Model):
    scheme: Scheme
    time: Time
    score: Score
    main_reason: str
    criteria: tuple[Criterion, ...]
    review_reasons: tuple[Concern, ...]
    findings: tuple[str, ...]


class SignOff(Model):
    score: Score
    reason: str


class Process(Model):
    stroke_count: int
    undone_strokes: int
    device: str | None
    numeral_order: tuple[int, ...]
    anchors_first: bool | None
    total_s: float | None
    ink_s: float | None
    thinking_s: float | None
    after_face_s: float | None
    before_first_hand_s: float | None
    longest_pause_s: float | None


class Result(Model):
    machine: Assessment
    corrected: Assessment
    sign_off: SignOff | None
    process: Process | None


class Drawing(Model):
    """The clock's crop as a base64 PNG, and any strokes in its pixels, as in a stroke file."""

    picture_png: str
    pen: dict[str, Any] | None


class CaseFile(Model):
    format: Literal["cdt-case"]
    format_version: Literal[1]
    versions: dict[str, str]
    visit: Visit
    settings: Settings
    reading: Reading
    corrections: tuple[Correction, ...]
    result: Result
    drawing: Drawing

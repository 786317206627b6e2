"""What a clinician adds to a result."""

import datetime
from dataclasses import dataclass
from typing import Literal

from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.errors import InputError


@dataclass(frozen=True)
class Visit:
    """All optional. `circle` and `device` fall back to what the drawing itself shows.

    `instruction` is the words that the patient was given, where they are known.
    """

    patient_reference: str = ""
    date: datetime.date | None = None
    rater: str = ""
    task: Literal["command", "copy"] = "command"
    circle: Literal["printed", "free"] | None = None
    device: str = ""
    notes: str = ""
    instruction: str = ""


@dataclass(frozen=True)
class SignOff:
    """The clinician's final score. `reason` says why it differs from the rules' score, if it does.

    A format 1 case file did not record `signed_at` or `signed_by`.
    """

    score: int
    reason: str = ""
    signed_at: datetime.datetime | None = None
    signed_by: str = ""

    def __post_init__(self) -> None:
        if self.score not in SHULMAN_1993.scores:
            raise InputError(f"A score runs from {SHULMAN_1993.best} to {SHULMAN_1993.worst}, not {self.score}.")


@dataclass(frozen=True)
class Conditions:
    """What must be alike for two scores to be compared."""

    task: str
    circle: str
    device: str | None
    time: str
    scheme: str

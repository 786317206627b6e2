"""What a clinician adds to a result."""

import datetime
from dataclasses import dataclass
from typing import Literal

from cdt_core.errors import InputError


@dataclass(frozen=True)
class Visit:
    """All optional. `circle` and `device` fall back to what the drawing itself shows."""

    patient_reference: str = ""
    date: datetime.date | None = None
    rater: str = ""
    task: Literal["command", "copy"] = "command"
    circle: Literal["printed", "free"] | None = None
    device: str = ""
    notes: str = ""


@dataclass(frozen=True)
class SignOff:
    """The clinician's final score. `reason` says why it differs from the rules' score, if it does."""

    score: int
    reason: str = ""

    def __post_init__(self) -> None:
        if not 1 <= self.score <= 6:
            raise InputError(f"A score runs from 1 to 6, not {self.score}.")

"""What a clinician adds to a result."""

import datetime
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.errors import InputError

Task = Literal["command", "copy"]
# A visit's command clock and its copy have these in common.
SHARED_DETAILS = ("patient_reference", "date", "notes", "edited_note")


class EditedNote(NamedTuple):
    """A clinician's own account for the chart note, and ours that it `started_from`.

    `written_for` is a digest of the faults and notes as they then stood.
    """

    text: str
    started_from: str
    written_for: str


@dataclass(frozen=True)
class Visit:
    """All optional. `device` falls back to what the pen shows.

    The corrected reading says which kind the circle is. A `circle` that contradicts it becomes a correction in
    `Case.with_visit`, and a later correction of the face clears it. The dashboard only ever corrects the reading.

    Where they are known, `instruction`, `done_text` and `hand_back_text` are the words that the patient was shown, and
    `language` is their code.
    """

    patient_reference: str = ""
    date: datetime.date | None = None
    rater: str = ""
    task: Task = "command"
    circle: Literal["printed", "free"] | None = None
    device: str = ""
    notes: str = ""
    instruction: str = ""
    language: str = ""
    done_text: str = ""
    hand_back_text: str = ""
    edited_note: EditedNote | None = None

    @property
    def patient(self) -> str:
        """Equal for two references to one patient, whatever their case and outer spaces. Empty if there is none."""
        return self.patient_reference.strip().casefold()

    def filled_from(self, other: "Visit") -> "Visit":
        """With those of the other clock's shared details that this one lacks."""
        return replace(self, **{name: getattr(self, name) or getattr(other, name) for name in SHARED_DETAILS})


@dataclass(frozen=True)
class SignOff:
    """The clinician's final score. `reason` says why it differs from the rules' score, if it does.

    It `amends` the result if that had been signed before, and has changed since. A format 1 case file did not record
    `signed_at` or `signed_by`.
    """

    score: int
    reason: str = ""
    signed_at: datetime.datetime | None = None
    signed_by: str = ""
    amends: bool = False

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

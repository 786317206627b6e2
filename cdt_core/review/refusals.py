"""Why a command was not applied."""

from dataclasses import dataclass
from enum import Enum

from cdt_core.errors import InputError


class Reason(Enum):
    """The name is the identity, and the value only its words."""

    LEFT = (
        "{} came after you had left that clock, so it was not applied. "
        "Check which patient is on the screen before you repeat it."
    )
    CHANGED_BEFORE_SIGNING = "The result changed before it could be signed. Check it, and sign again."
    CHANGED_BEFORE_FILING = "The result changed as you asked for its record. Check it, and ask again."
    ALREADY_SIGNED = "This result is already signed by {}."
    NO_NAME = "Give your name to sign."
    NO_REASON = "Give a reason for overriding the score."
    NOT_ASKED = "That question is no longer open, so your answer was not applied. Check the list."
    CONTRADICTION = "That cannot be so beside “{}” Take that off the list first."
    OUTDATED_NOTE = "The faults or the notes have changed since you edited the chart note. Check its new text."
    NO_DATE = "Give the date of the test, or say that it is not known. Then try again."
    OVERRIDE_NOT_SIGNED = "Sign the override{} first, or choose the rules' score again. No record was made."
    OTHER_PATIENT = 'The two clocks have different patient references, "{}" and "{}", so they cannot be one visit.'
    OTHER_DATE = "The two clocks have different dates, {} and {}, so they cannot be one visit."
    OTHER_TIME = "The two clocks are scored against different times, {} and {}. Give both the same, and try again."
    NO_ROOM = "A visit holds one clock to command, and then one copy."
    ALREADY_SCORED = "Something was drawn after the drawing had been handed in. It is not part of the result."
    NOT_READ = "The other reader has not read this clock. Choose the method again."


@dataclass(frozen=True)
class Refusal:
    """`values` fill the gaps in the reason's words."""

    reason: Reason
    values: tuple[object, ...] = ()

    def __str__(self) -> str:
        return self.reason.value.format(*self.values)


class RefusedError(InputError):
    """For a caller that cannot go on after a refusal."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(str(refusal))
        self.refusal = refusal

"""Changes to a reading: a clinician's, or those that make another plausible reading."""

from dataclasses import dataclass
from typing import Literal

from cdt_core.clock.elements import Face, Hand, Numeral


@dataclass(frozen=True)
class PutNumeral:
    """Add the numeral, or replace the one with its id."""

    numeral: Numeral
    kind: Literal["put_numeral"] = "put_numeral"


@dataclass(frozen=True)
class PutHand:
    """Add the hand, or replace the one with its id."""

    hand: Hand
    kind: Literal["put_hand"] = "put_hand"


@dataclass(frozen=True)
class PutFace:
    face: Face
    kind: Literal["put_face"] = "put_face"


@dataclass(frozen=True)
class Remove:
    """Remove the numeral or hand with this id."""

    id: int
    kind: Literal["remove"] = "remove"


Correction = PutNumeral | PutHand | PutFace | Remove


def target_of(correction: Correction) -> int | None:
    """The id of the numeral or hand that is changed. None for the face."""
    match correction:
        case PutNumeral():
            return correction.numeral.id
        case PutHand():
            return correction.hand.id
        case Remove():
            return correction.id
    return None

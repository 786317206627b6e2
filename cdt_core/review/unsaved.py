"""The one rule for what is unsaved: work that no file holds, and that opening a file again would not bring back.

A setting is no work, and nor is the machine's own reading.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from cdt_core.case.case import Case
from cdt_core.review.encounter import Encounter, HeldCase
from cdt_core.wording.review import READER_WORDS


class Kind(Enum):
    """Of work, in the order in which a question names them. The value is only its words."""

    DRAWING = "the drawing"
    PHOTO = "the photo"
    OVERRIDE = "the override that is not signed yet"
    NO_ATTEMPT = "the record that no attempt was made"
    CORRECTIONS = "the corrections"
    SIGNATURE = "the signed result"
    COPY = "the copy"
    DETAILS = "the details for the record"
    WORDING = "your own wording for the last patient"
    ROW_CORRECTIONS = "this row's corrections"
    ROW_SIGNATURE = "this row's signed result"
    COHORT = "the cohort's results and reviews"
    SKETCH = "the sketch"
    LIVE_RUN = "the live check"


class Piece(NamedTuple):
    """One piece of an encounter's work. It has a `case_id` if it is one case's, and a `reader` if one reading's."""

    kind: Kind
    case_id: str = ""
    reader: str = ""


@dataclass(frozen=True)
class Loss:
    """`whose` tells it from the same kind of work on the screen."""

    kind: Kind
    whose: str = ""

    def __str__(self) -> str:
        return f"{self.kind.value} ({self.whose})" if self.whose else self.kind.value


Work = dict[Piece, object]
# Taking these away is a change too, since the file still has them.
_UNSAVED_WHEN_REMOVED = (Kind.CORRECTIONS, Kind.DETAILS)
_OF_A_READING = (Kind.OVERRIDE, Kind.NO_ATTEMPT, Kind.CORRECTIONS, Kind.SIGNATURE)


def work_for_a_case_file(encounter: Encounter) -> Work:
    """What a case file made now would hold. A piece that has not been done is None."""
    if not encounter.cases:
        return {}
    work = _shared_work(encounter)
    if not encounter.is_paired:
        del work[Piece(Kind.COPY)]
    for held in encounter.cases:
        work |= _work_on(held, encounter.is_paired)
    return work


def all_work(encounter: Encounter) -> Work:
    """With what no case file can hold: strokes not yet scored, another reader's work, and an unsigned override."""
    work = _shared_work(encounter) | work_for_a_case_file(encounter)
    for held in encounter.cases:
        work[Piece(Kind.OVERRIDE, held.id)] = held.override if held.awaits_signature else None
        for case in held.set_aside:
            work[Piece(Kind.CORRECTIONS, held.id, case.settings.reader)] = _corrections(case)
            work[Piece(Kind.SIGNATURE, held.id, case.settings.reader)] = _signature(replace(held, case=case))
    return work


def has_work(encounter: Encounter) -> bool:
    """Saved or not."""
    return any(value is not None for value in all_work(encounter).values())


def unsaved_pieces(encounter: Encounter) -> list[Piece]:
    """Those that differ from what a file last held."""
    pieces = []
    for piece, value in all_work(encounter).items():
        counts = value is not None or piece.kind in _UNSAVED_WHEN_REMOVED
        if counts and value != encounter.in_files.get(piece):
            pieces.append(piece)
    return sorted(pieces, key=lambda piece: list(Kind).index(piece.kind))


def losses_in(encounter: Encounter, shown: HeldCase | None, pieces: Iterable[Piece] | None = None) -> list[Loss]:
    """Of these unsaved pieces, or of all. `shown` is the case on the screen, of whichever encounter."""
    if pieces is None:
        pieces = unsaved_pieces(encounter)
    return list(dict.fromkeys(Loss(piece.kind, _whose(encounter, piece, shown)) for piece in pieces))


def pieces_of(encounter: Encounter, held: HeldCase) -> list[Piece]:
    """The unsaved ones that are that case's alone."""
    return [piece for piece in unsaved_pieces(encounter) if piece.case_id == held.id]


def _shared_work(encounter: Encounter) -> Work:
    details, recordings = encounter.details, encounter.recordings
    date_is_typed = details.date and str(details.date) != recordings.get("command", {}).get("day")
    typed = details.reference, details.notes, details.edited_note, details.date if date_is_typed else None
    return {
        Piece(Kind.DRAWING): recordings["command"]["strokes"] if encounter.has_strokes("command") else None,
        Piece(Kind.COPY): recordings["copy"]["strokes"] if encounter.has_strokes("copy") else None,
        Piece(Kind.DETAILS): typed if any(typed) else None,
    }


def _work_on(held: HeldCase, is_paired: bool) -> Work:
    case, source, reader = held.case, held.page.source, held.case.settings.reader
    typed_language = case.visit.language if case.visit.language != source.visit.language else ""
    typed = held.rater, case.visit.device, typed_language, case.visit.task == "copy" and not is_paired
    return {
        Piece(Kind.PHOTO, held.id): True if source.kind == "camera" else None,
        Piece(Kind.NO_ATTEMPT, held.id): True if case.reading.no_attempt else None,
        Piece(Kind.CORRECTIONS, held.id, reader): _corrections(case),
        Piece(Kind.SIGNATURE, held.id, reader): _signature(held),
        Piece(Kind.DETAILS, held.id): typed if any(typed) else None,
    }


def _corrections(case: Case) -> object:
    """Of the reading and of the faults."""
    return (case.corrections, case.judgements) if case.is_reviewed else None


def _signature(held: HeldCase) -> object:
    """With its settings, since two signatures in one second are otherwise alike."""
    return (held.case.sign_off, held.case.settings) if held.case.sign_off else None


def _whose(encounter: Encounter, piece: Piece, shown: HeldCase | None) -> str:
    if not encounter.cases:
        return ""
    held = encounter.held(piece.case_id) or encounter.cases[0]
    place = f"page {held.page.number}, clock {held.number}"
    if piece.kind not in _OF_A_READING:
        is_elsewhere = piece.kind == Kind.DETAILS and shown not in encounter.cases
        return place if is_elsewhere else ""
    about = [encounter.details.reference]
    if piece.reader and piece.reader != held.case.settings.reader:
        about.append(f"{place}, {READER_WORDS[piece.reader]} reader")
    elif held is not shown:
        about.append("the copy" if held is not encounter.cases[0] else place)
    return ", ".join(filter(None, about))

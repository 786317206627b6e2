"""One frozen class for each thing that a person can do to an encounter. Each names it, and any case, by id."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from cdt_core.case.case import Case, Settings
from cdt_core.clock.corrections import Correction
from cdt_core.clock.judgements import Judgement
from cdt_core.clock.time import ClockTime
from cdt_core.clock.visit import Task
from cdt_core.review.encounter import CaseDetails, Details, HeldCase, Override, Phrase, Recording
from cdt_core.review.sources import Page


@dataclass(frozen=True)
class Command:
    """For a whole encounter."""

    encounter_id: str


@dataclass(frozen=True)
class CaseCommand(Command):
    """For one of its cases."""

    case_id: str


@dataclass(frozen=True)
class Draw(Command):
    """All that is now on the pad for this task."""

    task: Task
    recording: Recording


@dataclass(frozen=True)
class Reword(Command):
    """Empty `words` bring back the standard ones."""

    phrase: Phrase
    words: str


@dataclass(frozen=True)
class HandOver(Command):
    """The patient is given the pad, and with it the wording."""


@dataclass(frozen=True)
class AddCase(Command):
    """The first case, whose settings become the encounter's."""

    held: HeldCase


@dataclass(frozen=True)
class AddCopy(Command):
    """`held` must have been read by the encounter's reader. `in_files` is what of its work was saved before."""

    held: HeldCase
    in_files: Mapping[Any, object] = field(default_factory=dict)


@dataclass(frozen=True)
class RemoveCopy(Command):
    """With any strokes on the copy's pad."""


@dataclass(frozen=True)
class RemoveCase(CaseCommand):
    """The only case goes, and the strokes and the details stay."""


@dataclass(frozen=True)
class ReplaceReading(CaseCommand):
    """The same drawing, read anew from `page`. Its corrections and signature cannot outlast the old reading."""

    case: Case
    page: Page


@dataclass(frozen=True)
class ChangeSettings(Command):
    """For another reader, `readings` has its reading of each case that has none set aside, by the case's id."""

    settings: Settings
    readings: Mapping[str, Case] = field(default_factory=dict)


@dataclass(frozen=True)
class Correct(CaseCommand):
    """A change to what was read."""

    correction: Correction


@dataclass(frozen=True)
class AnswerQuestion(CaseCommand):
    """By the keys of an open question and of its answer. For a numeral, the answer may be any value, or "?"."""

    question: str
    answer: str


@dataclass(frozen=True)
class Judge(CaseCommand):
    """Adds a fault or strikes one out, and leaves the reading as it is."""

    judgement: Judgement


@dataclass(frozen=True)
class TakeBack(CaseCommand):
    """A judgement, whenever it was made."""

    judgement: Judgement


@dataclass(frozen=True)
class SayCircle(CaseCommand):
    """Which kind of circle it is. That is a correction of the face."""

    kind: Literal["printed", "drawn"]


@dataclass(frozen=True)
class Undo(CaseCommand):
    """Takes back a correction, a judgement, a setting or a signature, and never anything that was typed."""


@dataclass(frozen=True)
class SetDetails(CaseCommand):
    """All the typed fields, as they stand beside this case."""

    details: Details
    case_details: CaseDetails


@dataclass(frozen=True)
class ChooseOverride(CaseCommand):
    """None chooses the rules' score."""

    override: Override | None


@dataclass(frozen=True)
class Sign(CaseCommand):
    """It says all that was on the screen, and is refused if the case is no longer that."""

    by: str
    revision: int
    time: ClockTime
    details: Details
    case_details: CaseDetails
    override: Override | None


@dataclass(frozen=True)
class RequestRecord(CaseCommand):
    """Of the `revision` on the screen, with what has been typed since. It changes nothing, but can be refused."""

    revision: int
    whole_visit: bool = True


@dataclass(frozen=True)
class MarkSaved(Command):
    """A file that holds this `work` has reached the user."""

    work: Mapping[Any, object]


@dataclass(frozen=True)
class MarkUnsaved(Command):
    """The user cannot find the file, so no work counts as saved."""

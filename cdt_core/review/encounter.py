"""One patient at one sitting. It is frozen: `apply` makes the next one from a command."""

import datetime
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from cdt_core.case.case import Case, Settings
from cdt_core.clock.visit import EditedNote, SignOff, Task, Visit
from cdt_core.records.chart_note import account_digest
from cdt_core.review.sources import Page

# What web/recorder.js keeps of a pad. It is never changed once it has arrived.
Recording = Mapping[str, Any]
Phrase = Literal["command", "copy", "done", "hand_back"]


def new_id() -> str:
    """One that nothing else has, in any tab."""
    return uuid.uuid4().hex


@dataclass(frozen=True)
class Details:
    """What is typed for a whole encounter. `date_unknown` is the clinician's answer that there is no date to give."""

    reference: str = ""
    date: datetime.date | None = None
    date_unknown: bool = False
    notes: str = ""
    edited_note: EditedNote | None = None

    @classmethod
    def of(cls, visit: Visit, date_unknown: bool = False) -> "Details":
        """Those that this visit has."""
        return cls(visit.patient_reference, visit.date, date_unknown, visit.notes, visit.edited_note)


@dataclass(frozen=True)
class CaseDetails:
    """What is typed for one case. With no `rater`, whoever signs is the rater."""

    rater: str = ""
    device: str = ""
    language: str = ""
    task: Task = "command"


@dataclass(frozen=True)
class Override:
    """A clinician's judgement of the drawing, where it is not the rules' score."""

    score: int
    reason: str = ""


@dataclass(frozen=True, eq=False)
class HeldCase:
    """A case in an encounter: clock `number` of `page`.

    The `override` and the typed `rater` outlast a signature, which `case` holds only while it covers them.
    `set_aside` has the drawing as each other reader was left, with its corrections.
    """

    case: Case
    page: Page
    number: int = 1
    rater: str = ""
    override: Override | None = None
    set_aside: tuple[Case, ...] = ()
    id: str = field(default_factory=new_id)

    @classmethod
    def of(cls, case: Case, page: Page, number: int = 1) -> "HeldCase":
        """With the override and the rater that a stored case has. A rater who also signed was not typed."""
        signer = case.sign_off.signed_by if case.sign_off else None
        rater = "" if case.visit.rater == signer else case.visit.rater
        return cls(case, page, number, rater, signed_override(case))

    @property
    def details(self) -> CaseDetails:
        visit = self.case.visit
        return CaseDetails(self.rater, visit.device, visit.language, visit.task)

    @property
    def standing_override(self) -> Override | None:
        """None while the rules give that same score."""
        return differing(self.override, self.case)

    @property
    def awaits_signature(self) -> bool:
        """Whether the screen shows an override that a record would not hold."""
        return self.standing_override is not None and self.case.sign_off is None

    @property
    def with_its_override(self) -> Case:
        """The case as it will stand once an override that is chosen has been signed. It is for no record."""
        if self.override and self.awaits_signature:
            return replace(self.case, sign_off=SignOff(self.override.score, self.override.reason))
        return self.case


def differing(override: Override | None, case: Case) -> Override | None:
    """The override, unless it is the rules' own score of this case."""
    if override is None or override.score == case.assessment.score:
        return None
    return override


def signed_override(case: Case) -> Override | None:
    """The one that the case's signature stands for, if any."""
    if case.sign_off is None or not case.overridden:
        return None
    return Override(case.sign_off.score, case.sign_off.reason)


@dataclass(frozen=True)
class Step:
    """What Undo goes back to: the settings and the cases as they were before a change to the cases named."""

    settings: Settings
    cases: tuple[HeldCase, ...]
    changed: frozenset[str]


@dataclass(frozen=True)
class Pairing:
    """The details that each clock had of its own, and what they were `joined` into. The pairing may be a mistake."""

    command: Details
    copy: Details
    joined: Details


@dataclass(frozen=True, eq=False)
class Encounter:
    """A new patient is a new Encounter, so nothing of one can be left over for the next.

    `cases` has one case, or the command and then its copy, or none before anything is scored. Each carries the
    `settings` and `details`, for its records. Only a reopened file's two can differ in them, until they are changed.

    Each change adds one to `revision`. Work is unsaved when that is not `saved_revision`.
    """

    id: str = field(default_factory=new_id)
    revision: int = 0
    saved_revision: int = 0
    settings: Settings = field(default_factory=Settings)
    details: Details = field(default_factory=Details)
    cases: tuple[HeldCase, ...] = ()
    # A cohort is reviewed without dates.
    needs_date: bool = True
    # The last revision that a person could not foresee from what they had typed, as after a correction.
    result_revision: int = 0
    history: tuple[Step, ...] = ()
    # Each piece of work as a file last held it, so that a question can name what would be lost. See unsaved.py.
    in_files: Mapping[Any, object] = field(default_factory=dict)
    pairing: Pairing | None = None

    recordings: Mapping[Task, Recording] = field(default_factory=dict)
    # A copy that is removed takes its pad with it, and the next has another.
    copy_pad_id: str = field(default_factory=new_id)
    # The clinician's own wording, and what it was when this patient was last given it.
    own_words: Mapping[Phrase, str] = field(default_factory=dict)
    words_given: Mapping[Phrase, str] | None = None

    @property
    def is_unsaved(self) -> bool:
        return self.revision != self.saved_revision

    @property
    def is_paired(self) -> bool:
        return len(self.cases) == 2

    @property
    def account_digest(self) -> str:
        """What an edit of the chart note would now be written for."""
        return account_digest([held.with_its_override for held in self.cases])

    @property
    def has_outdated_note(self) -> bool:
        """Whether the faults or the notes have changed since the chart note was edited."""
        edited = self.cases[0].case.visit.edited_note if self.cases else None
        return edited is not None and edited.written_for != self.account_digest

    def held(self, case_id: str | None) -> HeldCase | None:
        """The case with this id, if it is still here."""
        return next((held for held in self.cases if held.id == case_id), None)

    def details_of(self, held: HeldCase) -> Details:
        """As that case's records give them."""
        return Details.of(held.case.visit, self.details.date_unknown)

    def asks_for_date(self, held: HeldCase) -> bool:
        """A result that was signed without a date stands as it is."""
        return self.needs_date and held.case.sign_off is None

    def can_undo(self, held: HeldCase) -> bool:
        """Undo never changes only a clock that is out of sight."""
        return bool(self.history) and held.id in self.history[-1].changed

    def has_strokes(self, task: Task = "command") -> bool:
        """Whether there is ink on that task's pad."""
        return bool(self.recordings.get(task, {}).get("strokes"))

"""One patient's clock in a tab: the file or the pad that it came from, and the work done on it."""

import datetime
import uuid
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from cdt_core.case.case import Case, Settings
from cdt_core.case.command_and_copy import CommandAndCopy
from cdt_core.clock.corrections import Correction
from cdt_core.clock.visit import SHARED_DETAILS, SignOff, Visit
from cdt_core.drawing.adjust import Adjustment
from cdt_core.drawing.drawing import Pixels
from cdt_core.errors import InputError
from cdt_core.io.document import Document
from cdt_core.ui.binding import Binding
from cdt_core.ui.sketch_state import SketchState

Source = Literal["pad", "camera", "file", "sample", "case", "cohort"]
# What web/recorder.js keeps of a pad.
Recording = dict[str, Any]
Phrase = Literal["command", "copy", "done", "hand_back"]
_UNDO_DEPTH = 200


def _new_id() -> str:
    return uuid.uuid4().hex


class Position(NamedTuple):
    """Which clock of a file."""

    page: int
    number: int


class Slot(NamedTuple):
    """Which clock of a file, as read by which reader."""

    page: int
    number: int
    reader: str

    @property
    def position(self) -> Position:
        return Position(self.page, self.number)


class Judgement(NamedTuple):
    """What a clinician added to a reading."""

    corrections: tuple[Correction, ...] = ()
    sign_off: SignOff | None = None
    no_attempt: bool = False

    @classmethod
    def of(cls, case: Case) -> "Judgement":
        return cls(case.corrections, case.sign_off, case.reading.no_attempt)


class Override(NamedTuple):
    """A final score other than the rules', as it stands on the screen."""

    score: int
    reason: str


@dataclass(eq=False)
class Review:
    """A case with its undo history. `saved` is the judgement as a file last held it."""

    case: Case
    saved: Judgement
    history: list[Case] = field(default_factory=list)
    id: str = field(default_factory=_new_id)
    override: Override | None = None
    # Whether the clinician has said that the date of the test is not known.
    date_unknown: bool = False

    @property
    def judged(self) -> bool:
        return Judgement.of(self.case) != Judgement() or self.override is not None

    def change(self, case: Case) -> None:
        self.history = [*self.history[-_UNDO_DEPTH:], self.case]
        self._become(case)

    def undo(self) -> None:
        """The details are not part of the history: undoing a correction must not bring back another reference."""
        if self.history:
            self._become(self.history.pop().with_visit(self.case.visit))

    def _become(self, case: Case) -> None:
        if case.assessment.score != self.case.assessment.score:
            self.override = None  # it answered another score
        self.case = case


@dataclass(eq=False)
class Clock:
    """A new patient is a new Clock. Widgets that hold a patient's values have keys of its own, and so start empty.

    Each judged review is kept in `reviews`, so that another page, clock or reader discards nothing. `details` are
    those last typed, which a review starts with. `own_words` are those that the clinician reworded for the patient.

    `copies` leads from a command clock to its copy. While `copy_wanted_for` is set, the next clock that is chosen
    becomes that one's copy. A copy from the pad or from another file is a further page of `document`.
    """

    id: str = field(default_factory=_new_id)
    own_words: dict[Phrase, str] = field(default_factory=dict)
    recordings: dict[str, Recording] = field(default_factory=dict)
    name: str = ""
    source: Source | None = None
    document: Document | None = None
    file_bytes: int = 0
    page: int = 1
    adjustments: dict[int, Adjustment] = field(default_factory=dict)
    original: Pixels | None = None
    on_page: list[Case] = field(default_factory=list)
    error: InputError | None = None
    reviews: dict[Slot, Review] = field(default_factory=dict)
    slot: Slot | None = None
    copies: dict[Position, Position] = field(default_factory=dict)
    copy_wanted_for: Position | None = None
    # By its first page, each copy that was added to `document`: its name, and the document without it.
    added: dict[int, tuple[str, Document]] = field(default_factory=dict)
    # The pages that the patient drew on the pad, with the words that they were shown.
    words_shown: dict[int, dict[str, str]] = field(default_factory=dict)
    bindings: dict[str, Binding] = field(default_factory=dict)
    open_stage: str | None = None
    # Which press of "Copy the note" the page is answering.
    note_request: str = ""
    details: Visit = Visit()
    # The clocks for which details were typed, and those of them whose details no file holds as they stand.
    typed_for: set[Position] = field(default_factory=set)
    unsaved_details: set[Position] = field(default_factory=set)
    # Whether a file holds the first drawing, and the pages of the copies from the pad that no file holds.
    drawing_saved: bool = False
    unsaved_copies: set[int] = field(default_factory=set)
    # By its command clock, the name in `recordings` of each copy that is not done yet.
    copy_pads: dict[Position, str] = field(default_factory=dict)
    # A cohort's row is read with its own settings, which do not become the next patient's.
    cohort_row: int | None = None
    own_settings: Settings | None = None
    # Of the other pages.
    sketching: SketchState = field(default_factory=SketchState)
    visits: list[tuple[str, Case]] = field(default_factory=list)

    @property
    def review(self) -> Review | None:
        return self.reviews[self.slot] if self.slot else None

    @property
    def case(self) -> Case | None:
        return self.review.case if self.review else None

    @property
    def adjustment(self) -> Adjustment:
        return self.adjustments.get(self.page, Adjustment())

    @property
    def page_name(self) -> str:
        """That of the file, or the pad, from which the current page came."""
        firsts = [first for first in self.added if first <= self.page]
        return self.added[max(firsts)][0] if firsts else self.name

    def has_strokes(self, recording: str = "clock") -> bool:
        return bool(self.recordings.get(recording, {}).get("strokes"))

    def date_by(self, recording: Recording) -> None:
        """Only a drawing on the pad tells its own date: the day of its last stroke. For any other, the page asks."""
        self.details = replace(self.details, date=datetime.date.fromisoformat(recording["day"]))

    def copy_pad(self) -> str:
        """The name of the recording of the current clock's copy. No two copies share one, in the browser either."""
        assert self.slot
        return self.copy_pads.setdefault(self.slot.position, f"copy_{_new_id()}")

    @property
    def partner_slot(self) -> Slot | None:
        """That of the copy of the current clock, or of the command clock of which it is the copy."""
        partners = self.copies | {copy: command for command, copy in self.copies.items()}
        position = partners.get(self.slot.position) if self.slot else None
        return self.latest_slot(position) if position else None

    @property
    def visit_reviews(self) -> dict[Slot, Review]:
        """The current clock and its partner, with the command clock first."""
        slots = [slot for slot in (self.slot, self.partner_slot) if slot]
        return {slot: self.reviews[slot] for slot in sorted(slots, key=lambda slot: slot.position not in self.copies)}

    def latest_slot(self, position: Position) -> Slot | None:
        """That of the reader with which this clock was last shown."""
        return next((slot for slot in reversed(self.reviews) if slot.position == position), None)

    def leave_review(self) -> None:
        """One that nobody has judged can be made again, so it is not kept, unless it is of a pair or has details."""
        if self.slot and not self.reviews[self.slot].judged and self.source != "case":
            kept = (*self.copies, *self.copies.values(), self.copy_wanted_for, *self.typed_for)
            if self.slot.position not in kept:
                del self.reviews[self.slot]
        self.slot = None

    def pair_up(self, command: Position, copy: Position) -> None:
        """Both must have a review. Raises InputError if they are filed under different patients."""
        slots = [self.latest_slot(position) for position in (command, copy)]
        first, second = (self.reviews[slot] for slot in slots if slot)
        both = CommandAndCopy.joined(first.case, second.case)
        first.case, second.case = both.command, both.copy
        self.part(command, copy)
        self.copies[command] = copy

    def part(self, *positions: Position) -> None:
        """These are no longer of a pair."""
        self.copies = {
            command: copy for command, copy in self.copies.items() if command not in positions and copy not in positions
        }

    def carry_to_partner(self, before: Case) -> None:
        """Give the visit's other clock any setting or shared detail that the current one got since `before`."""
        if not self.partner_slot or not self.case:
            return
        partner, case = self.reviews[self.partner_slot], self.case
        details = _changes(before.visit, case.visit, SHARED_DETAILS)
        partner.case = partner.case.with_visit(replace(partner.case.visit, **details))
        settings = replace(
            partner.case.settings, **_changes(before.settings, case.settings, ("time", "scheme", "limits"))
        )
        if settings == partner.case.settings:
            return
        last = partner.history[-1] if partner.history else None
        if (
            last
            and not partner.case.sign_off
            and (last.settings, last.corrections) == (settings, partner.case.corrections)
        ):
            partner.undo()  # which brings its signature back too
        else:
            partner.change(partner.case.rescored(settings))


def _changes(before: object, after: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(after, name) for name in names if getattr(after, name) != getattr(before, name)}

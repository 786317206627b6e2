"""One patient's clock in a tab: the file or the pad that it came from, and the work done on it."""

import datetime
import uuid
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from cdt_core.case.case import Case
from cdt_core.clock.corrections import Correction
from cdt_core.clock.visit import SignOff, Visit
from cdt_core.drawing.adjust import Adjustment
from cdt_core.drawing.drawing import Drawing, Pixels
from cdt_core.errors import InputError
from cdt_core.explain.curves import SanityResult
from cdt_core.io.document import Document

Source = Literal["pad", "camera", "file", "sample", "case"]
# What web/recorder.js keeps of a pad.
Recording = dict[str, Any]
_UNDO_DEPTH = 200


def _new_id() -> str:
    return uuid.uuid4().hex


class Slot(NamedTuple):
    """Which clock of a file, as read by which reader."""

    page: int
    number: int
    reader: str


class Judgement(NamedTuple):
    """What a clinician added to a reading."""

    corrections: tuple[Correction, ...] = ()
    sign_off: SignOff | None = None

    @classmethod
    def of(cls, case: Case) -> "Judgement":
        return cls(case.corrections, case.sign_off)


@dataclass(eq=False)
class Review:
    """A case with its undo history. `saved` is the judgement as a file last held it."""

    case: Case
    saved: Judgement
    history: list[Case] = field(default_factory=list)
    id: str = field(default_factory=_new_id)

    @property
    def judged(self) -> bool:
        return Judgement.of(self.case) != Judgement()

    def change(self, case: Case) -> None:
        self.history = [*self.history[-_UNDO_DEPTH:], self.case]
        self.case = case

    def undo(self) -> None:
        """The details are not part of the history: undoing a correction must not bring back another reference."""
        if self.history:
            self.case = self.history.pop().with_visit(self.case.visit)


@dataclass(eq=False)
class Clock:
    """A new patient is a new Clock, whose id is in every widget's key, so that nothing can carry over.

    Each judged review is kept in `reviews`, so that another page, clock or reader discards nothing. `details` are
    those last typed, which a review starts with. `instruction` is the clinician's own wording, if any.
    """

    id: str = field(default_factory=_new_id)
    instruction: str = ""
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
    details: Visit = field(default_factory=lambda: Visit(date=datetime.date.today()))
    # Whether a file holds the details as they stand, and the drawing.
    details_saved: bool = True
    drawing_saved: bool = False
    cohort_row: int | None = None
    # Of the other pages.
    sketch: Drawing | None = None
    live_sanity: SanityResult | None = None
    visits: list[Case] = field(default_factory=list)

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
    def has_strokes(self) -> bool:
        return bool(self.recordings.get("clock", {}).get("strokes"))

    def leave_review(self) -> None:
        """One that nobody has judged can be made again, so it is not kept. A case file's always is."""
        if self.slot and not self.reviews[self.slot].judged and self.source != "case":
            del self.reviews[self.slot]
        self.slot = None

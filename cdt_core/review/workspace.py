"""Everything that one browser tab holds, and which of it is on the screen. It lives in the store, in memory alone."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, TypeVar

from cdt_core.case.case import Case, Settings
from cdt_core.clock.other_scales import HEADLINE_TIMES, SCORE_THE_CIRCLE
from cdt_core.drawing.adjust import Adjustment
from cdt_core.errors import InputError
from cdt_core.reading.reader import Reader
from cdt_core.records.options import RecordOptions
from cdt_core.review import commands, unsaved
from cdt_core.review.apply import apply, too_late
from cdt_core.review.binding import Binding
from cdt_core.review.cohort_view import CohortView
from cdt_core.review.encounter import Details, Encounter, HeldCase, new_id
from cdt_core.review.refusals import Reason, Refusal, RefusedError
from cdt_core.review.sketchbook import Sketchbook
from cdt_core.review.sources import Page, Source
from cdt_core.review.unsaved import Kind, Loss
from cdt_core.review.visits import Visits

Value = TypeVar("Value")
Action = Callable[[], object]
# Lends the reader of a name, once a core is free. It is how this package does without torch.
Readers = Callable[[str], AbstractContextManager[Reader]]

_MAX_REMEMBERED = 24
# Roughly, an open case with its picture, and all that a tab remembers.
CASE_BYTES = 2**20
_REMEMBERED_BYTES = 4 * 2**20


@dataclass(frozen=True)
class Saving:
    """`mark` is for when the browser has the file. No page is told if the browser then refuses to keep it, so the user
    is shown its name, and can `take_back` the mark.
    """

    mark: Action
    take_back: Action


@dataclass(frozen=True)
class Delivery:
    """A file on its way to the browser. It has a `saving` if it can be opened here again.

    One that `may_be_large` is fetched by its address, since the page's connection limits the size of a message.
    `made_from` tells two requests for one record apart, where its bytes cannot because they hold the time.
    `caution` is added to the news of its arrival.
    """

    name: str
    media_type: str
    data: bytes
    saving: Saving | None = None
    may_be_large: bool = False
    made_from: Hashable = None
    caution: str = ""

    def repeats(self, other: "Delivery") -> bool:
        """Whether the two would be the same file."""
        return (self.name, self.made_from or self.data) == (other.name, other.made_from or other.data)


@dataclass(frozen=True)
class Question:
    """`action` waits until the user gives up what `losses` names, or it names nothing any more."""

    losses: Callable[[], list[Loss]]
    action: Action


@dataclass(eq=False)
class Notice:
    """It stays until it has been `seen` and the user does something else. `about` is the id of its encounter."""

    text: str
    about: str = ""
    seen: bool = False
    # For the news of a saved file: what to do if the user does not find it.
    if_missing: Action | None = None


@dataclass(eq=False)
class OpenRow:
    """A cohort's row on the Score page. Its settings do not become the next patient's.

    `written` is the case that the row holds.
    """

    index: int
    settings: Settings
    reference: str
    written: Case | None = None


@dataclass(eq=False)
class Workspace:
    """Hold `lock` to read or change it: the store's timer and each connection have threads of their own."""

    readers: Readers

    # The clinician's choices, which last from one patient to the next.
    settings: Settings = field(default_factory=Settings)
    printed_circle: bool = True
    language: str = "en"
    copy_follows: bool = False
    signer: str = ""
    record_options: RecordOptions = field(default_factory=RecordOptions)
    # In a classroom nothing is a patient's, so nothing counts as unsaved and no record is opened.
    for_teaching: bool = False
    # The headline scale was chosen while a drawing was open, so its time and circle wait for the next.
    headline_waits: bool = False

    # What was opened last, all of which `start_again` discards. `others` are those of the file's other clocks.
    encounter: Encounter = field(default_factory=Encounter)
    others: tuple[Encounter, ...] = ()
    page: Page | None = None
    case_id: str | None = None
    adjustments: dict[tuple[Source, int], Adjustment] = field(default_factory=dict)
    wants_copy: bool = False
    row: OpenRow | None = None
    open_stage: str | None = None
    # Which press of "Copy the note" the page is answering.
    note_request: str = ""
    start_id: str = field(default_factory=new_id)
    bindings: dict[str, Binding] = field(default_factory=dict)

    # Of the other pages.
    cohort_view: CohortView | None = None
    sketchbook: Sketchbook = field(default_factory=Sketchbook)
    visits: Visits = field(default_factory=Visits)

    patient_view: Literal["command", "copy", "hand_back"] | None = None
    question: Question | None = None
    complaint: Notice | None = None
    news: Notice | None = None
    deliveries: dict[str, Delivery] = field(default_factory=dict)
    uploads_taken: Counter[str] = field(default_factory=Counter)
    # Why the tab's earlier work is gone, until the user has seen that.
    ended: Literal["lost", "closed"] | None = None
    lock: threading.RLock = field(default_factory=threading.RLock)
    to_do: list[Action] = field(default_factory=list)
    # What was typed into a Streamlit field. It arrives with the press that left the field, and must come before it.
    to_do_first: list[Action] = field(default_factory=list)
    _remembered: OrderedDict[Hashable, Any] = field(default_factory=OrderedDict)

    @property
    def shown(self) -> HeldCase | None:
        return self.encounter.held(self.case_id)

    @property
    def case(self) -> Case | None:
        return self.shown.case if self.shown else None

    @property
    def encounters(self) -> tuple[Encounter, ...]:
        return self.encounter, *self.others

    @property
    def page_settings(self) -> Settings:
        """Those of the clock on the screen, or else those with which the next will be read."""
        if self.case:
            return self.case.settings
        if self.encounter.cases:
            return self.encounter.settings
        return self.row.settings if self.row else self.settings

    @property
    def is_empty(self) -> bool:
        of_a_patient = self.page or self.encounter.recordings or self.encounter.own_words or self.patient_view
        return self.sketchbook.is_empty and not (of_a_patient or self.visits.files or self.cohort_view)

    @property
    def size_bytes(self) -> int:
        """An estimate, for the store's limit. It iterates only over frozen values, so it needs no lock."""
        if self.is_empty:
            return 0
        pages = {held.page for encounter in self.encounters for held in encounter.cases}
        if page := self.page:
            pages.add(page)
        file_bytes = sum(source.size_bytes for source in {page.source for page in pages}) + self.sketchbook.file_bytes
        case_count = sum(len(page.found) + 1 for page in pages) + sum(len(file.cases) for file in self.visits.files)
        cohort_bytes = view.cohort.size_bytes if (view := self.cohort_view) else 0
        return _REMEMBERED_BYTES + file_bytes + case_count * CASE_BYTES + cohort_bytes

    # Changing an encounter, and moving between encounters.

    def do(self, command: commands.Command) -> Encounter:
        """Apply it to the encounter that it names, and give that back. Raises RefusedError."""
        before = next((one for one in self.encounters if one.id == command.encounter_id), None)
        after = apply(before, command) if before else too_late(command)
        if isinstance(after, Refusal):
            raise RefusedError(after)
        if before is self.encounter:
            self.encounter = after
            self._follow_the_screen()
        else:
            self.others = tuple(after if one is before else one for one in self.others)
        return after

    def show(self, encounter: Encounter, held: HeldCase) -> None:
        """Put this case of this encounter on the screen."""
        if encounter is not self.encounter:
            self.set_aside()
            self.encounter, self.others = encounter, tuple(one for one in self.others if one is not encounter)
        self.page, self.case_id = held.page, held.id
        self._follow_the_screen()

    def set_aside(self) -> None:
        """Another clock may be another patient's, so it gets a new encounter. One with no work in it is not kept."""
        self.case_id = None
        if not self.encounter.cases:
            return
        if self.encounter.is_paired or unsaved.has_work(self.encounter):
            self.others = (*self.others, self.encounter)
        self.encounter = self.blank_encounter()

    def blank_encounter(self) -> Encounter:
        """A new patient's, or that of the open row, which has the row's id as its reference."""
        return Encounter(details=Details(self.row.reference), needs_date=False) if self.row else Encounter()

    def start_again(self) -> None:
        """Discards what was opened last. Call it through `new_clock`, which asks first."""
        self.encounter, self.others, self.page, self.case_id = Encounter(), (), None, None
        self.adjustments, self.wants_copy, self.row = {}, False, None
        self.open_stage, self.note_request, self.start_id, self.bindings = None, "", new_id(), {}
        if self.headline_waits:
            self.choose_headline(self.record_options.headline)
        self.drop_seen_notices()
        self.news = None
        self._remembered.clear()
        self.sketchbook.follow_a_new_clock()

    def choose_headline(self, scale: str) -> None:
        """With its usual time and circle, from the next drawing on: one that is open has been asked for already."""
        self.record_options = replace(self.record_options, headline=scale)
        self.headline_waits = self.page is not None or self.encounter.has_strokes()
        if not self.headline_waits:
            self.settings = replace(self.settings, time=HEADLINE_TIMES[scale])
            self.printed_circle = self.printed_circle and scale not in SCORE_THE_CIRCLE

    def _follow_the_screen(self) -> None:
        """The settings of the clock on the screen are the next one's, and a cohort's row takes each change at once."""
        held = self.shown
        if held is None:
            return
        self.page = held.page
        if self.row and self.cohort_view:
            self.row.settings = held.case.settings
            if held.case is not self.row.written:
                self.row.written = held.case
                self.cohort_view.cohort.revise(self.row.index, held.case, held.page.adjustment)
                self.do(commands.MarkSaved(self.encounter.id, unsaved.work_for_a_case_file(self.encounter)))
        elif held.page.source.time:
            self.settings = replace(held.case.settings, time=self.settings.time)
        elif held.page.source.kind != "case":
            self.settings = held.case.settings

    # What would be lost, and asking first.

    def losses_in_clock(self) -> list[Loss]:
        """What `start_again` would lose."""
        losses = []
        has_a_case = any(encounter.cases for encounter in self.encounters)
        if self.page and self.page.source.kind == "camera" and not has_a_case:
            losses.append(Loss(Kind.PHOTO))
        for encounter in self.encounters:
            # A row's encounter is only its reference until it has a case.
            if encounter.is_unsaved and (encounter.cases or not self.row):
                losses += unsaved.losses_in(encounter, self.shown)
        return losses

    def losses_in_cohort(self) -> list[Loss]:
        """The cohort, if it has changed since it was saved."""
        view = self.cohort_view
        return [Loss(Kind.COHORT)] if view and view.cohort.revision != view.saved_revision else []

    def losses_in_row(self, corrections_stay: bool = False) -> list[Loss]:
        """What the open row would lose with its reading, or with `corrections_stay` if it were only scored again."""
        case = self.row.written if self.row else None
        losses = []
        if case and case.is_reviewed and not corrections_stay:
            losses.append(Loss(Kind.ROW_CORRECTIONS))
        if case and case.sign_off:
            losses.append(Loss(Kind.ROW_SIGNATURE))
        return losses

    def losses_in_tab(self) -> list[Loss]:
        """All that is unsaved, on any page."""
        if self.for_teaching:
            return []
        return self.losses_in_clock() + self.losses_in_cohort() + self.sketchbook.losses

    def discarding(self, losses: Callable[[], list[Loss]], action: Action) -> None:
        """Act now if nothing would be lost, and otherwise once the user has agreed."""
        if losses() and not self.for_teaching:
            self.question = Question(losses, action)
        else:
            action()

    def answer(self, question: Question, discard: bool) -> None:
        """An answer to a question that is no longer being asked does nothing."""
        if question is self.question:
            self.question = None
            if discard:
                question.action()

    def new_clock(self, then: Action | None = None, also_lost: tuple[Loss, ...] = ()) -> None:
        """Start on the next patient. A press that overtook a refusal is not followed, so that that is seen."""
        if self.complaint and not self.complaint.seen and self.complaint.about == self.encounter.id:
            return

        def start() -> None:
            self.start_again()
            if then:
                then()

        self.discarding(lambda: [*self.losses_in_clock(), *also_lost], start)

    # What the user asked for, and files.

    def later(self, action: Callable[..., object], *arguments: object) -> Callable[..., None]:
        """A widget's callback. It runs the action under the lock, after whatever the browser had sent before."""
        return lambda *chosen: self.to_do.append(partial(action, *arguments, *chosen))

    def catch_up(self) -> None:
        """Do all that is waiting, in order. What cannot be done becomes the complaint."""
        while waiting := self.to_do_first or self.to_do:
            try:
                waiting.pop(0)()
            except InputError as error:
                is_of_one_gone = isinstance(error, RefusedError) and error.refusal.reason == Reason.LEFT
                self.complaint = Notice(str(error), "" if is_of_one_gone else self.encounter.id)

    @property
    def complaint_in_words(self) -> str:
        """One press can be refused while the next turns the page. The refusal must not seem to be the new clock's."""
        if self.complaint is None:
            return ""
        if self.complaint.about in ("", self.encounter.id):
            return self.complaint.text
        return f"On the clock that you have just left: {self.complaint.text}"

    def drop_seen_notices(self) -> None:
        """For when the user does something else."""
        if self.complaint and self.complaint.seen:
            self.complaint = None
        if self.news and self.news.seen:
            self.news = None

    def deliver(self, delivery: Delivery) -> None:
        """A second press, while the same file is on its way, gives no second file."""
        if not any(map(delivery.repeats, self.deliveries.values())):
            self.deliveries[new_id()] = delivery

    def hear_of_delivery(self, delivery_id: str, arrived: bool) -> None:
        """A question that was asked while the file was on its way needs no answer, if that file held all its work."""
        delivery = self.deliveries.pop(delivery_id, None)
        if delivery is None:
            return
        if not arrived:
            raise InputError(f"{delivery.name} could not be downloaded, so it is not saved. Try again.")
        if delivery.saving:
            delivery.saving.mark()
            self.news = Notice(f"Saved as {delivery.name}{delivery.caution}", if_missing=delivery.saving.take_back)
        else:
            self.news = Notice(f"Downloaded {delivery.name}{delivery.caution}")
        if self.question and not self.question.losses():
            self.answer(self.question, discard=True)

    def hear_that_it_is_missing(self, news: Notice) -> None:
        """The file that `news` told of is not among the user's downloads."""
        if news.if_missing:
            news.if_missing()
            self.news = Notice("It counts as unsaved again. Let the browser download from this page, and try again.")

    def key(self, name: str) -> str:
        """For a widget that must start afresh with each new clock."""
        return f"{name}_{self.start_id}"

    def remember(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """A small cache of this tab's own, so that no result can reach another user."""
        value: Value = self._remembered.pop(key) if key in self._remembered else compute()
        self._remembered[key] = value
        while len(self._remembered) > _MAX_REMEMBERED:
            self._remembered.popitem(last=False)
        return value

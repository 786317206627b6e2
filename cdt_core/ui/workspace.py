"""Everything that one browser tab holds. It lives in the store, in memory alone."""

import os
import threading
import uuid
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, TypeVar

from cdt_core.case.case import Case, Settings
from cdt_core.case.limits_file import parse_limits
from cdt_core.records.options import RecordOptions
from cdt_core.resources import LIMITS_VARIABLE
from cdt_core.ui.clock import Clock
from cdt_core.ui.cohort_desk import Desk

Value = TypeVar("Value")
_MAX_REMEMBERED = 16
# Roughly, an open case with its picture, and all that a tab remembers.
_CASE_BYTES, _REMEMBERED_BYTES = 2**20, 4 * 2**20


def _first_settings() -> Settings:
    """With the limits that `cdt app` was given, if any."""
    return Settings(limits=parse_limits(os.environ.get(LIMITS_VARIABLE, "")))


@dataclass(frozen=True)
class Delivery:
    """A file on its way to the browser. `on_arrival` runs once the browser has it.

    One that `may_be_large` is fetched by its address, since the page's connection limits the size of a message.
    """

    name: str
    media_type: str
    data: bytes
    on_arrival: Callable[[], None] | None = None
    may_be_large: bool = False


@dataclass(frozen=True)
class Question:
    """`action` waits for the user to give up `losses`."""

    losses: list[str]
    action: Callable[[], None]


@dataclass(eq=False)
class Workspace:
    """The fields above `clock` are the clinician's choices, which last from one patient to the next.

    `ended` says why the tab's earlier work is gone, until the user has seen that. Hold `lock` to change anything:
    Streamlit starts a tab's next run without waiting for the last one to stop.
    """

    settings: Settings = field(default_factory=_first_settings)
    printed_circle: bool = True
    language: str = "en"
    copy_follows: bool = False
    signer: str = ""
    record_options: RecordOptions = field(default_factory=RecordOptions)
    clock: Clock = field(default_factory=Clock)
    patient_view: Literal["command", "copy", "hand_back"] | None = None
    desk: Desk | None = None
    uploads_taken: Counter[str] = field(default_factory=Counter)
    question: Question | None = None
    deliveries: dict[str, Delivery] = field(default_factory=dict)
    complaint: str = ""
    complaint_on_screen: str = ""
    ended: Literal["lost", "closed"] | None = None
    lock: threading.RLock = field(default_factory=threading.RLock)
    to_do: list[Callable[[], object]] = field(default_factory=list)
    # What was typed into a Streamlit field. It arrives with the press that left the field, and must come before it.
    to_do_first: list[Callable[[], object]] = field(default_factory=list)
    _remembered: OrderedDict[Hashable, Any] = field(default_factory=OrderedDict)

    @property
    def is_empty(self) -> bool:
        clock = self.clock
        of_a_clock = clock.source or clock.recordings or clock.own_words or self.patient_view
        return not (of_a_clock or clock.visits or self.desk or clock.sketching.chosen or clock.sketching.check_set)

    @property
    def size_bytes(self) -> int:
        """An estimate, for the store's limit."""
        if self.is_empty:
            return 0
        clock = self.clock
        case_count = len(clock.on_page) + len(clock.reviews) + len(clock.visits)
        cohort_bytes = self.desk.cohort.size_bytes if self.desk else 0
        return (
            _REMEMBERED_BYTES + clock.file_bytes + clock.sketching.file_bytes + case_count * _CASE_BYTES + cohort_bytes
        )

    @property
    def page_settings(self) -> Settings:
        """Those with which the current clock's pages are read."""
        return self.clock.own_settings or self.settings

    @page_settings.setter
    def page_settings(self, settings: Settings) -> None:
        if self.clock.own_settings:
            self.clock.own_settings = settings
        else:
            self.settings = settings

    def key(self, name: str) -> str:
        return f"{name}_{self.clock.id}"

    def later(self, action: Callable[..., object], *arguments: object) -> Callable[..., None]:
        """A widget's callback. It runs the action under the lock, after whatever the browser had sent before."""
        return lambda *chosen: self.to_do.append(partial(action, *arguments, *chosen))

    def new_clock(self) -> None:
        """Discards the old one. Call it through `guard`."""
        self.clock = Clock()
        self._remembered.clear()

    def update(self, case: Case) -> None:
        """Make a change that can be undone."""
        assert self.clock.review
        before = self.clock.review.case
        self.clock.review.change(case)
        self.case_changed(before)

    def undo(self) -> None:
        if self.clock.review:
            before = self.clock.review.case
            self.clock.review.undo()
            self.case_changed(before)

    def case_changed(self, before: Case | None = None) -> None:
        """Bring what follows the current case into step with it. `before` is what it was, if it is the same clock."""
        clock, case = self.clock, self.clock.case
        assert case
        if before:
            clock.carry_to_partner(before)
        clock.details = case.visit
        # A reopened case's settings are its own, and must not become the next patient's.
        if clock.source != "case":
            self.page_settings = case.settings
        if self.desk and clock.cohort_row is not None:
            self.desk.cohort.revise(clock.cohort_row, case, clock.adjustment)

    def deliver(self, delivery: Delivery) -> None:
        self.deliveries[uuid.uuid4().hex] = delivery

    def remember(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """A small cache of this tab's own, so that no result can reach another user."""
        value: Value = self._remembered.pop(key) if key in self._remembered else compute()
        self._remembered[key] = value
        while len(self._remembered) > _MAX_REMEMBERED:
            self._remembered.popitem(last=False)
        return value

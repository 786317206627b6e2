"""Everything that one browser tab holds. It is in memory alone, and goes when the tab does."""

import uuid
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

import streamlit as st

from cdt_core.batch.cohort import Cohort
from cdt_core.case.case import Case, Settings
from cdt_core.drawing.adjust import Adjustment
from cdt_core.drawing.drawing import Drawing, Pixels
from cdt_core.errors import InputError
from cdt_core.explain.curves import SanityResult
from cdt_core.io.document import Document

Value = TypeVar("Value")
_REMEMBERED, _UNDO_DEPTH = 12, 200


@dataclass
class Clock:
    """One patient's clock. A new clock is a new Clock, and its id is in every widget's key."""

    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    name: str = ""
    source: Literal["pad", "file", "sample", "case"] | None = None
    document: Document | None = None
    page: int = 1
    adjustment: Adjustment = field(default_factory=Adjustment)
    original: Pixels | None = None
    on_page: list[Case] = field(default_factory=list)
    case: Case | None = None
    error: InputError | None = None
    history: list[Case] = field(default_factory=list)
    saved: Case | None = None
    cohort_row: int | None = None
    edits_applied: int = 0
    sketch: Drawing | None = None
    live_sanity: SanityResult | None = None

    @property
    def unsaved(self) -> bool:
        """Whether starting again would lose something that no file holds."""
        return self.case is not self.saved and self.cohort_row is None


@dataclass
class Workspace:
    settings: Settings = field(default_factory=Settings)
    printed_circle: bool = True
    instruction: str = ""
    clock: Clock = field(default_factory=Clock)
    patient_view: Literal["drawing", "hand_back"] | None = None
    cohort: Cohort | None = None
    _remembered: OrderedDict[Hashable, Any] = field(default_factory=OrderedDict)

    def key(self, name: str) -> str:
        return f"{name}_{self.clock.id}"

    def new_clock(self) -> None:
        self.clock = Clock()
        self._remembered.clear()

    def update(self, case: Case) -> None:
        """Make a change that can be undone."""
        if self.clock.case:
            self.clock.history = [*self.clock.history[-_UNDO_DEPTH:], self.clock.case]
        self.show(case)

    def undo(self) -> None:
        if self.clock.history:
            self.show(self.clock.history.pop())

    def show(self, case: Case) -> None:
        self.clock.case = case
        if self.cohort and self.clock.cohort_row is not None:
            self.cohort.revise(self.clock.cohort_row, case)

    def remember(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """A small cache of this tab's own, so that no result can reach another user."""
        value: Value = self._remembered.pop(key) if key in self._remembered else compute()
        self._remembered[key] = value
        while len(self._remembered) > _REMEMBERED:
            self._remembered.popitem(last=False)
        return value


def workspace() -> Workspace:
    found: Workspace = st.session_state.setdefault("workspace", Workspace())
    return found

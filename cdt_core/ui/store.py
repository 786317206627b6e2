"""Every tab's work, in the server's memory, under a token that only its tab knows."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from cdt_core.errors import InputError
from cdt_core.ui import unsaved
from cdt_core.ui.workspace import Workspace

MAX_TABS, MAX_BYTES = 500, 2 * 2**30


@dataclass(eq=False)
class Tab:
    """`sessions` are the Streamlit sessions that showed it. `handled` is its last message's page load and number."""

    last_used_s: float
    work: Workspace = field(default_factory=Workspace)
    sessions: set[str] = field(default_factory=set)
    handled: tuple[str, int] = ("", 0)


class Store:
    """Bounded in time, in tabs and in bytes. Unsaved work is never pushed out: new work is refused instead."""

    def __init__(
        self,
        idle_s: float,
        on_release: Callable[[Tab], None],
        max_tabs: int = MAX_TABS,
        max_bytes: int = MAX_BYTES,
        now_s: Callable[[], float] = time.time,
    ) -> None:
        self.idle_s = idle_s
        self._on_release, self._max_tabs, self._max_bytes, self._now_s = on_release, max_tabs, max_bytes, now_s
        self._tabs: dict[str, Tab] = {}
        self._lock = threading.RLock()

    def get(self, token: str) -> Tab | None:
        return self._tabs.get(token)

    def use(self, token: str) -> Tab | None:
        """As `get`, and the tab's idle time starts again."""
        with self._lock:
            tab = self._tabs.get(token)
            if tab:
                tab.last_used_s = self._now_s()
            return tab

    def create(self, token: str) -> Tab:
        """An empty tab, in place of any with this token."""
        with self._lock:
            self._release(token)
            self._free(lambda: len(self._tabs) < self._max_tabs)
            tab = self._tabs[token] = Tab(self._now_s())
            return tab

    def make_room(self, size_bytes: int, work: Workspace) -> None:
        """Before `work` takes in a file of this size."""

        def fits() -> bool:
            return size_bytes + sum(tab.work.size_bytes for tab in self._tabs.values()) <= self._max_bytes

        with self._lock:
            self._free(fits, spare=lambda tab: tab.work is work or tab.work.is_empty)

    def release_idle(self) -> None:
        with self._lock:
            for token, tab in list(self._tabs.items()):
                if self._now_s() - tab.last_used_s >= self.idle_s:
                    self._release(token)

    def _free(self, enough: Callable[[], bool], spare: Callable[[Tab], bool] = lambda _: False) -> None:
        """Release tabs with nothing unsaved: the empty ones first, then the longest unused."""
        for token, tab in sorted(self._tabs.items(), key=lambda item: (not item[1].work.is_empty, item[1].last_used_s)):
            if enough():
                return
            if not spare(tab) and not unsaved.in_tab(tab.work):
                self._release(token)
        if not enough():
            raise InputError("The server's memory is full of unsaved work. Save and close other tabs, and try again.")

    def _release(self, token: str) -> None:
        if tab := self._tabs.pop(token, None):
            self._on_release(tab)

"""Every tab's work, in the server's memory, under a token that only its tab knows."""

import threading
import time
from collections.abc import Callable, Set
from dataclasses import dataclass, field

from cdt_core.errors import InputError
from cdt_core.review.workspace import Workspace

MAX_TABS = 500
MAX_BYTES = 2 * 2**30
UNSAVED_KEPT_DAYS = 7
_DAY_S = 24 * 60 * 60
_FULL = "The server's memory is full of unsaved work. Save and close other tabs, and try again."
_TOO_LARGE = "With what this tab already holds, that is more than the server keeps in memory. Add less at a time."


@dataclass(eq=False)
class Tab:
    """`sessions` are the Streamlit sessions that showed it. `handled` is its last message's page load and number.

    A tab is used when a person does something in it, and is heard from for as long as it is open and connected.
    """

    last_used_s: float
    last_heard_s: float
    work: Workspace
    sessions: set[str] = field(default_factory=set)
    handled: tuple[str, int] = ("", 0)

    def may_hold_unsaved_work(self) -> bool:
        """Work that is being changed at this moment cannot be looked into, and so counts as unsaved."""
        if not self.work.lock.acquire(blocking=False):
            return True
        try:
            return bool(self.work.losses_in_tab())
        finally:
            self.work.lock.release()


class Store:
    """Bounded in time, in tabs and in bytes. Unsaved work is never pushed out: new work is refused instead."""

    def __init__(
        self,
        idle_s: float,
        new_work: Callable[[], Workspace],
        on_release: Callable[[Tab], None],
        max_tabs: int = MAX_TABS,
        max_bytes: int = MAX_BYTES,
        now_s: Callable[[], float] = time.time,
    ) -> None:
        self.idle_s, self._new_work = idle_s, new_work
        self._on_release, self._max_tabs, self._max_bytes, self._now_s = on_release, max_tabs, max_bytes, now_s
        self._tabs: dict[str, Tab] = {}
        self._lock = threading.RLock()

    def get(self, token: str) -> Tab | None:
        """None if there never was such a tab, or it has been released."""
        return self._tabs.get(token)

    def hear_from(self, token: str) -> Tab | None:
        """As `get`, and the time for which its unsaved work is kept starts again."""
        with self._lock:
            tab = self.get(token)
            if tab:
                tab.last_heard_s = self._now_s()
            return tab

    def use(self, token: str) -> Tab | None:
        """As `hear_from`, and the tab's idle time starts again too."""
        with self._lock:
            tab = self.hear_from(token)
            if tab:
                tab.last_used_s = self._now_s()
            return tab

    def create(self, token: str) -> Tab:
        """An empty tab, in place of any with this token."""
        with self._lock:
            self._release(token)
            self._free(len(self._tabs) + 1 - self._max_tabs, dict.fromkeys(self._tabs, 1))
            tab = self._tabs[token] = Tab(last_used_s=self._now_s(), last_heard_s=self._now_s(), work=self._new_work())
            return tab

    def make_room(self, size_bytes: int, work: Workspace) -> None:
        """Before `work` takes in a file of this size. If it raises InputError, nothing has been released."""
        with self._lock:
            own_bytes = work.size_bytes + size_bytes
            if own_bytes > self._max_bytes:
                raise InputError(_TOO_LARGE)
            others = {token: tab.work.size_bytes for token, tab in self._tabs.items() if tab.work is not work}
            self._free(own_bytes + sum(others.values()) - self._max_bytes, others)

    def release_expired(self, connected_sessions: Set[str]) -> None:
        """Saved work goes once it is idle. Unsaved work goes only when its tab has not been heard from for a week."""
        with self._lock:
            now_s = self._now_s()
            for token, tab in list(self._tabs.items()):
                if tab.sessions & connected_sessions:
                    tab.last_heard_s = now_s
                    if tab.work.is_empty:
                        continue  # the next stroke on its blank pad would be for a clock that is gone
                is_idle = now_s - tab.last_used_s >= self.idle_s
                is_abandoned = now_s - tab.last_heard_s >= UNSAVED_KEPT_DAYS * _DAY_S
                if is_idle and (is_abandoned or not tab.may_hold_unsaved_work()):
                    self._release(token)

    def _free(self, needed: int, gains: dict[str, int]) -> None:
        """Release tabs with nothing unsaved until their gains, in tabs or in bytes, are enough. Or release none."""
        chosen = []
        for token in sorted(gains, key=self._order_of_release):
            if needed > 0 and gains[token] and not self._tabs[token].may_hold_unsaved_work():
                chosen.append(token)
                needed -= gains[token]
        if needed > 0:
            raise InputError(_FULL)
        for token in chosen:
            self._release(token)

    def _order_of_release(self, token: str) -> tuple[bool, float]:
        """The empty ones first, then the longest unused."""
        tab = self._tabs[token]
        return not tab.work.is_empty, tab.last_used_s

    def _release(self, token: str) -> None:
        if tab := self._tabs.pop(token, None):
            self._on_release(tab)

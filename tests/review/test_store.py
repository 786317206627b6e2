"""The server's store is bounded in time, tabs and bytes, and never pushes out unsaved work."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from cdt_core import InputError
from cdt_core.review.sources import Page, Source
from cdt_core.review.store import Store
from tests.review.tab import Tab

MB = 2**20
WEEK_S = 7 * 24 * 3600


class Harness:
    def __init__(self, **limits):
        self.now_s, self.released, self._names = 0, [], {}
        self.store = Store(100, Tab, self._release, now_s=lambda: self.now_s, **limits)

    def _release(self, tab):
        self.released.append(self._names[tab.work])

    def open(self, name, source, megabytes=0):
        """A photo is unsaved, and a file is not."""
        self.now_s += 1
        work = self.store.create(name).work
        self._names[work] = name
        if source:
            work.page = Page(Source(name, source, size_bytes=megabytes * MB))
        return work


def test_saved_work_is_released_after_the_idle_time_counted_from_its_last_use_even_if_its_tab_is_open():
    harness = Harness()
    harness.open("a", "file")
    harness.open("b", "file")
    harness.store.get("a").sessions.add("session")
    harness.now_s = 50
    harness.store.use("a")
    for harness.now_s, released in ((101, []), (102, ["b"]), (149, ["b"]), (150, ["b", "a"])):
        harness.store.release_expired({"session"})
        assert harness.released == released
    assert harness.store.use("a") is None


def test_unsaved_work_stays_while_its_tab_is_open_and_for_a_week_after():
    harness = Harness()
    harness.open("photo", "camera")
    harness.store.get("photo").sessions.add("session")
    for harness.now_s, connected, released in (
        (101, set(), []),
        (5 * WEEK_S, {"session"}, []),
        (6 * WEEK_S - 1, {"another"}, []),
        (6 * WEEK_S, {"another"}, ["photo"]),
    ):
        harness.store.release_expired(connected)
        assert harness.released == released


def test_a_tab_that_only_reconnects_keeps_its_unsaved_work_but_not_its_saved():
    harness = Harness()
    harness.open("photo", "camera")
    harness.open("file", "file")
    harness.now_s = 2 * WEEK_S
    harness.store.hear_from("photo")
    harness.store.hear_from("file")
    harness.store.release_expired(set())
    assert harness.released == ["file"]


def test_an_open_tab_keeps_its_blank_pad_and_a_closed_one_its_sketch():
    harness = Harness()
    harness.open("open", None)
    harness.store.get("open").sessions.add("session")
    harness.open("closed", None)
    harness.open("sketch", None).draw(100, sheet="sketch")
    harness.now_s = 1000
    harness.store.release_expired({"session"})
    assert harness.released == ["closed"]


def test_work_that_is_being_changed_is_not_released():
    harness = Harness()
    work = harness.open("file", "file")
    harness.now_s = 1000
    with work.lock, ThreadPoolExecutor() as timer:
        timer.submit(harness.store.release_expired, set()).result()
    assert harness.released == []


@pytest.mark.parametrize(("megabytes", "why"), [(60, "full of unsaved work"), (200, "more than the server keeps")])
def test_an_upload_that_is_refused_releases_nothing(megabytes, why):
    harness = Harness(max_bytes=100 * MB)
    own = harness.open("own", "file", 20)
    harness.open("photo", "camera", 20)
    harness.open("file", "file", 20)
    with pytest.raises(InputError, match=why):
        harness.store.make_room(megabytes * MB, own)
    assert harness.released == []


def test_a_new_tab_pushes_out_an_empty_then_a_saved_one_and_is_then_refused():
    harness = Harness(max_tabs=3)
    for name, source in (("photo", "camera"), ("file", "file"), ("empty", None), ("d", "camera"), ("e", "camera")):
        harness.open(name, source)
    with pytest.raises(InputError, match="full of unsaved work"):
        harness.open("f", None)
    assert harness.released == ["empty", "file"]


def test_an_upload_pushes_out_only_saved_work_of_other_tabs():
    harness = Harness(max_bytes=100 * MB)
    own = harness.open("own", "file", 20)
    harness.open("photo", "camera", 20)
    harness.open("file", "file", 20)
    harness.store.make_room(20 * MB, own)
    assert harness.released == []
    harness.store.make_room(40 * MB, own)
    with pytest.raises(InputError, match="full"):
        harness.store.make_room(60 * MB, own)
    assert harness.released == ["file"]

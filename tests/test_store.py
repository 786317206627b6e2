"""The server's store is bounded in time, tabs and bytes, and never pushes out unsaved work."""

import pytest

from cdt_core import InputError
from cdt_core.ui.store import Store

MB = 2**20


class Harness:
    def __init__(self, **limits):
        self.now_s, self.released = 0, []
        self.store = Store(
            100, lambda tab: self.released.append(tab.work.clock.name), now_s=lambda: self.now_s, **limits
        )

    def open(self, name, source, megabytes=0):
        """A photo is unsaved, and a file is not."""
        self.now_s += 1
        work = self.store.create(name).work
        work.clock.name, work.clock.source, work.clock.file_bytes = name, source, megabytes * MB
        return work


def test_work_is_released_after_the_idle_time_counted_from_its_last_use():
    harness = Harness()
    harness.open("a", "camera")
    harness.open("b", "camera")
    harness.now_s = 50
    harness.store.use("a")
    for harness.now_s, released in ((101, []), (102, ["b"]), (149, ["b"]), (150, ["b", "a"])):
        harness.store.release_idle()
        assert harness.released == released
    assert harness.store.use("a") is None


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

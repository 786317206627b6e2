"""What becomes of a question about unsaved work when a file arrives."""

from functools import partial

import pytest

from cdt_core.ui import guard
from cdt_core.ui.workspace import Workspace


@pytest.mark.parametrize("has_later_work", [False, True])
def test_a_new_clock_follows_the_files_arrival_unless_work_was_added_since(has_later_work):
    work = Workspace()
    clock = work.clock
    clock.source = "camera"
    guard.new_clock(work)
    assert work.question.losses == ["the photo"]
    if has_later_work:
        clock.unsaved_copies.add(1)
    guard.saving(work, partial(setattr, clock, "drawing_saved", True))
    assert (work.clock is clock, work.question is not None) == (has_later_work, has_later_work)

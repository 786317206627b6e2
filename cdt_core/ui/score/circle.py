"""Saying whether the circle was printed or drawn by hand, which a reader cannot always tell from a scan."""

from typing import Literal

import streamlit as st

from cdt_core.errors import InputError
from cdt_core.ui.clock import Review
from cdt_core.ui.widgets import bound, one_of
from cdt_core.ui.workspace import Workspace

_KINDS = {"printed": "Printed", "drawn": "Drawn by hand"}


def circle_choice(work: Workspace, review: Review) -> None:
    """The pad knows its own circle. A further page is a copy, which may have come from a scan."""
    if work.clock.source == "pad" and work.clock.page == 1:
        return
    binding = bound(work.clock, f"circle_{review.id}", review.case.reading.face.kind, work.later(_say, work, review))
    st.radio(
        "Which kind of circle is it? MoCA, ACE-III and Rouleau need one that the patient drew.",
        format_func=_KINDS.__getitem__,
        horizontal=True,
        **one_of(_KINDS, binding),
    )


def _say(work: Workspace, review: Review, kind: Literal["printed", "drawn"] | None) -> None:
    # With no circle read, nothing is chosen, and the widget then says None.
    if kind is None or kind == review.case.reading.face.kind:
        return
    if work.clock.review is not review:
        raise InputError("Your choice of circle came after you had left that clock, so it was not applied.")
    work.update(review.case.with_circle(kind))

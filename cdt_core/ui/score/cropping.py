"""Turning and cropping the page by hand. web/crop.js is its other half."""

import streamlit as st

from cdt_core.drawing.adjust import Adjustment
from cdt_core.figures.canvas import data_url, to_jpeg
from cdt_core.review import rereading
from cdt_core.review.refusals import Reason, Refusal, RefusedError
from cdt_core.review.sources import Page
from cdt_core.review.workspace import Workspace
from cdt_core.ui.frame.components import component
from cdt_core.ui.frame.transport import Message


def rotate_or_crop(work: Workspace, page: Page) -> None:
    """If the whole page is at hand."""
    original = page.original
    if page.source.kind not in ("file", "camera", "cohort") or original is None:
        return
    data = {
        "id": page.id,
        "picture": work.remember(("page", page.id), lambda: data_url(to_jpeg(original), "image/jpeg")),
        "width": original.shape[1],
        "height": original.shape[0],
        "turn": page.adjustment.turn_deg,
        "across": page.adjustment.across,
        "down": page.adjustment.down,
    }
    with st.expander("Rotate or crop the page", expanded=bool(page.error)):
        component("crop")(key=f"crop_{page.id}", data=data)


def read_again(work: Workspace, message: Message) -> None:
    """The browser's press, with the turn and the box on its screen."""
    if work.page is None or work.page.id != message["to"]:
        raise RefusedError(Refusal(Reason.LEFT, ("Your crop",)))
    adjustment = Adjustment(message["turn"], tuple(message["across"]), tuple(message["down"]))
    rereading.read_again(work, work.page, adjustment)

"""The top of the first screen: what the test is, and three ways in."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from cdt_core.clock.time import ClockTime
from cdt_core.review import load
from cdt_core.review.samples import FIRST_SAMPLE
from cdt_core.review.workspace import Workspace
from cdt_core.synth.samples import SAMPLES, sample
from cdt_core.ui import menu


def welcome(work: Workspace) -> None:
    with st.container(gap="xsmall", key="welcome"):
        st.write(
            "In the Clock Drawing Test, a screen for dementia, a person draws a clock that shows a given time. "
            "Its numerals and hands earn a Shulman score from 1 (best) to 6, and 1 and 2 pass."
        )
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="ways_in"):
            st.button("Show a scored sample", icon=":material/schedule:", on_click=opening(work, int(FIRST_SAMPLE)))
            menu.link_to("process", "See why, with saliency")
            menu.link_to("sanity", "Check the methods")


def opening(work: Workspace, score: int) -> Callable[..., None]:
    """The callback of a button that scores this sample."""
    return work.later(work.new_clock, partial(_open_sample, work, score))


def _open_sample(work: Workspace, score: int) -> None:
    name = f"Generated sample {score}: {SAMPLES[score][0]}"
    load.turn_to(work, replace(load.source_of(sample(score), "sample", name), time=ClockTime(), sample=str(score)), 1)

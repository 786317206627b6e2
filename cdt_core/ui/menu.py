"""The pages that this server has."""

from typing import NamedTuple

import streamlit as st

from cdt_core.ui import classroom


class Entry(NamedTuple):
    """A page's title is its `label` and the `question` that it answers."""

    label: str
    question: str
    icon: str
    is_for_patients: bool = False


PAGES = {
    "score": Entry("Score", "does this clock pass?", "schedule"),
    "process": Entry("Saliency", "what made the network say so?", "gesture"),
    "sanity": Entry("Sanity checks", "can a map be trusted?", "science"),
    "learn": Entry("Learn", "can you predict the answer?", "school"),
    "cohort": Entry("Cohort", "which clocks need a look?", "table_rows", is_for_patients=True),
    "visits": Entry("Visits", "has the clock changed?", "history", is_for_patients=True),
    "about": Entry("About the models", "how good are they?", "info"),
}


def pages() -> dict[str, Entry]:
    """By name. A classroom has none that is for patients."""
    return {name: entry for name, entry in PAGES.items() if not (entry.is_for_patients and classroom.is_on())}


def link_to(name: str, label: str = "") -> None:
    entry = PAGES[name]
    st.page_link(f"pages/{name}.py", label=label or entry.label, icon=f":material/{entry.icon}:")

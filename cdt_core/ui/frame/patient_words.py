"""The words that the patient is shown: their language's, or the clinician's own."""

from functools import partial

import streamlit as st

from cdt_core.review import commands
from cdt_core.review.encounter import Phrase
from cdt_core.review.pad import standard_words, words
from cdt_core.review.workspace import Workspace
from cdt_core.ui.frame.widgets import bound_to, one_of, text_box
from cdt_core.wording.patient import LANGUAGES

_MAX_CHARACTERS = {"command": 600, "copy": 600, "done": 40, "hand_back": 200}


def language_choice(work: Workspace, name: str) -> None:
    """`name` tells apart the places on a page that offer this choice."""
    st.selectbox(
        "Patient's language",
        format_func=lambda code: LANGUAGES[code].name,
        width=220,
        **one_of(LANGUAGES, bound_to(work, f"language_{name}", work, "language")),
    )


def words_field(work: Workspace, phrase: Phrase, label: str, height: int | None = None) -> None:
    """A box for the clinician's own wording. With a `height` in pixels, it has several lines."""
    encounter_id, shown_as_standard = work.encounter.id, standard_words(work, phrase)

    def reword(typed: str) -> None:
        typed = typed.strip()
        work.do(commands.Reword(encounter_id, phrase, "" if typed == shown_as_standard else typed))

    field = partial(st.text_area, height=height) if height else st.text_input
    field(label, max_chars=_MAX_CHARACTERS[phrase], **text_box(work, f"words_{phrase}", words(work, phrase), reword))

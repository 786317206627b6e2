"""The words that the patient is shown: their language's, or the clinician's own."""

from functools import partial

import streamlit as st

from cdt_core.ui.clock import Phrase
from cdt_core.ui.widgets import bound, bound_to, one_of
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.patient import LANGUAGES

_MAX_CHARACTERS = {"command": 600, "copy": 600, "done": 40, "hand_back": 200}


def words(work: Workspace, phrase: Phrase) -> str:
    return work.clock.own_words.get(phrase) or standard_words(work, phrase)


def standard_words(work: Workspace, phrase: Phrase) -> str:
    language = LANGUAGES[work.language]
    match phrase:
        case "done":
            return language.done
        case "hand_back":
            return language.hand_back
    return language.instruction(work.settings.time, work.printed_circle, phrase)


def language_choice(work: Workspace, name: str) -> None:
    """`name` tells apart the places on a page that offer this choice."""
    st.selectbox(
        "Patient's language",
        format_func=lambda code: LANGUAGES[code].name,
        width=220,
        **one_of(LANGUAGES, bound_to(work.clock, f"language_{name}", work, "language")),
    )


def words_field(work: Workspace, phrase: Phrase, label: str, height: int | None = None) -> None:
    clock, shown_as_standard = work.clock, standard_words(work, phrase)

    def take(typed: str) -> None:
        typed = typed.strip()
        clock.own_words.pop(phrase, None)
        if typed and typed != shown_as_standard:
            clock.own_words[phrase] = typed

    field = partial(st.text_area, height=height) if height else st.text_input
    field(label, max_chars=_MAX_CHARACTERS[phrase], **bound(clock, f"words_{phrase}", words(work, phrase), take))

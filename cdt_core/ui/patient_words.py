"""The words that the patient is shown: their language's, or the clinician's own."""

from functools import partial

import streamlit as st

from cdt_core.ui.clock import Phrase
from cdt_core.ui.widgets import bound_to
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
        list(LANGUAGES),
        format_func=lambda code: LANGUAGES[code].name,
        width=220,
        **bound_to(work, "language", work.key(f"language_{name}")),
    )


def words_field(work: Workspace, phrase: Phrase, label: str, height: int | None = None) -> None:
    key, shown_as_standard = work.key(f"words_{phrase}"), standard_words(work, phrase)
    st.session_state[key] = words(work, phrase)

    def take() -> None:
        typed = st.session_state[key].strip()
        work.clock.own_words.pop(phrase, None)
        if typed and typed != shown_as_standard:
            work.clock.own_words[phrase] = typed

    field = partial(st.text_area, height=height) if height else st.text_input
    field(label, key=key, max_chars=_MAX_CHARACTERS[phrase], on_change=take)

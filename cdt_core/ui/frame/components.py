"""The small browser components in web/. They are plain files, with no build step."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

_WEB = Path(__file__).parents[1] / "web"
# A component is one script, and cannot import another.
_ALSO_LOADED = {
    "editor": ("svg", "marks", "questions", "faults", "zoom"),
    "address": ("streamlit",),
    "crop": ("svg",),
    "filing": ("note",),
    "transport": ("events", "streamlit", "boxes", "outbox"),
    "patient": ("events", "sheets"),
    "recorder": ("events", "sheets", "contacts", "recording"),
}


@cache
def asset(name: str) -> str:
    """The text of this file of web/."""
    return (_WEB / name).read_text(encoding="utf-8")


@st.cache_resource(show_spinner=False)
def component(name: str) -> Any:
    """The one made of the .html and .js files of this name."""
    script = "".join(asset(f"{part}.js") for part in (*_ALSO_LOADED.get(name, ()), name))
    return st.components.v2.component(f"cdt_{name}", html=asset(f"{name}.html"), css=asset("controls.css"), js=script)


def start_at_the_top(content: str) -> None:
    """Scroll there, if the page last showed some other `content`."""
    with st.container(key="to_top"):
        component("to_top")(key="scroll_to_top", data={"content": content})

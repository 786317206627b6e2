"""Widgets whose value is held by the workspace, since Streamlit forgets its own on another page or after a reload."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from cdt_core.ui.workspace import Workspace


def bound(key: str, value: object, take: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value`, and hands each change to `take`."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: take(st.session_state[key])}


def bound_to(holder: object, attribute: str, key: str) -> dict[str, Any]:
    return bound(key, getattr(holder, attribute), lambda value: setattr(holder, attribute, value))


def remembered(work: Workspace, name: str, default: object) -> dict[str, Any]:
    """Arguments for a widget whose value outlasts a change of page."""
    choices = work.clock.sketching.choices
    return bound(work.key(f"choice_{name}"), choices.get(name, default), lambda value: choices.update({name: value}))

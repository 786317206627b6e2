"""Widgets whose value is held by the workspace, since Streamlit forgets its own on another page or after a reload."""

from collections.abc import Callable
from typing import Any

import streamlit as st


def bound(key: str, value: object, take: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value`, and hands each change to `take`."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: take(st.session_state[key])}


def bound_to(holder: object, attribute: str, key: str) -> dict[str, Any]:
    return bound(key, getattr(holder, attribute), lambda value: setattr(holder, attribute, value))

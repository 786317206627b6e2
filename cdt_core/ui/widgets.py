"""Widgets whose value is held by the workspace, since Streamlit forgets its own on another page or after a reload.

A widget is never told a value through session state. The browser sends every widget's value with each press, so one
that had yet to hear of its new value would look like the user changing it back. It is replaced by a new widget instead.
"""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from cdt_core.ui.binding import Binding
from cdt_core.ui.clock import Clock
from cdt_core.ui.cohort_desk import Desk
from cdt_core.ui.workspace import Delivery, Workspace


def bound(owner: Clock | Desk, name: str, value: object, take: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value`, and hands each change to `take`. It goes when `owner` does."""
    binding = owner.bindings.get(name)
    if binding is None or binding.shown != value:
        binding = owner.bindings[name] = Binding(value, take)
    binding.take = take
    return {"key": binding.key, "value": value, "on_change": binding.take_any_change}


def bound_to(owner: Clock | Desk, name: str, holder: object, attribute: str) -> dict[str, Any]:
    return bound(owner, name, getattr(holder, attribute), lambda value: setattr(holder, attribute, value))


def remembered(work: Workspace, name: str, default: object) -> dict[str, Any]:
    """Arguments for a widget whose value outlasts a change of page."""
    choices = work.clock.sketching.choices
    return bound(work.clock, f"choice_{name}", choices.get(name, default), lambda value: choices.update({name: value}))


def one_of(options: Iterable[object], arguments: dict[str, Any]) -> dict[str, Any]:
    """The same, as a selectbox or a radio takes them. A value that is not an option leaves none chosen."""
    options, value = list(options), arguments.pop("value")
    return arguments | {"options": options, "index": options.index(value) if value in options else None}


def segments(options: Iterable[object], arguments: dict[str, Any]) -> dict[str, Any]:
    """The same, as a segmented control takes them."""
    value = arguments.pop("value")
    return arguments | {"options": list(options), "default": value, "required": True}


def download_button(work: Workspace, label: str, name: str, media_type: str, make: Callable[[], bytes]) -> None:
    """In place of `st.download_button`, whose file has no address on this server, and so would lose its name."""

    def deliver() -> None:
        work.deliver(Delivery(name, media_type, make()))

    st.button(label, icon=":material/download:", on_click=work.later(deliver))


def take_missed_changes(work: Workspace) -> None:
    """A run that the next press cuts short may not have called its callbacks, and Streamlit does not try again."""
    of_the_desk = work.desk.bindings if work.desk else {}
    for binding in [*work.clock.bindings.values(), *of_the_desk.values()]:
        binding.take_any_change()

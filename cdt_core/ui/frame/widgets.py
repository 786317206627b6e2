"""Widgets whose value is held by the workspace, since Streamlit forgets its own on another page or after a reload.

A widget is never told a value through session state. The browser sends every widget's value with each press, so one
that had yet to hear of its new value would look like the user changing it back. It is replaced by a new widget instead.
"""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import streamlit as st

from cdt_core.review.binding import Binding
from cdt_core.review.cohort_view import CohortView
from cdt_core.review.workspace import Delivery, Workspace
from cdt_core.ui.frame.transport import Message

# A container or a column, to be drawn into later with `with`.
Place = AbstractContextManager[object]


def bound(owner: Workspace | CohortView, name: str, value: object, take: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value`, and hands each change to `take`. A new clock or cohort ends it."""
    binding = owner.bindings.get(name)
    if binding is None or binding.shown != value:
        binding = owner.bindings[name] = Binding(value, take)
    binding.take = take
    return {"key": binding.key, "value": value, "on_change": partial(_take_any_change, binding)}


def bound_to(owner: Workspace | CohortView, name: str, holder: object, attribute: str) -> dict[str, Any]:
    """The same, for a widget that shows and sets this attribute."""
    return bound(owner, name, getattr(holder, attribute), lambda value: setattr(holder, attribute, value))


def text_box(work: Workspace, name: str, text: str, take: Callable[[str], object]) -> dict[str, Any]:
    """The same for a box of text, which arrives with the press that leaves it, and is taken before that press."""
    return bound(work, name, text, lambda typed: work.to_do_first.append(partial(take, typed)))


def remembered(work: Workspace, name: str, default: object) -> dict[str, Any]:
    """Arguments for a widget whose value outlasts a change of page."""
    choices = work.sketchbook.choices
    return bound(work, f"choice_{name}", choices.get(name, default), lambda value: choices.update({name: value}))


def one_of(options: Iterable[object], arguments: dict[str, Any]) -> dict[str, Any]:
    """The same, as a selectbox or a radio takes them. A value that is not an option leaves none chosen."""
    options, value = list(options), arguments.pop("value")
    return arguments | {"options": options, "index": options.index(value) if value in options else None}


def segments(options: Iterable[object], arguments: dict[str, Any]) -> dict[str, Any]:
    """The same, as a segmented control takes them."""
    value = arguments.pop("value")
    return arguments | {"options": list(options), "default": value, "required": True}


def download_button(
    work: Workspace, label: str, name: str, media_type: str, make: Callable[[], bytes], key: str | None = None
) -> None:
    """In place of `st.download_button`, whose file has no address on this server, and so would lose its name."""

    def deliver() -> None:
        work.deliver(Delivery(name, media_type, make()))

    st.button(label, key=key, icon=":material/download:", on_click=work.later(deliver))


def take_missed_changes(work: Workspace) -> None:
    """A run that the next press cuts short may not have called its callbacks, and Streamlit does not try again."""
    for binding in _bindings(work):
        _take_any_change(binding)


def take_text_left_in_a_box(work: Workspace, message: Message) -> None:
    """A box sends its text only when it is left. After a reload, the browser sends what was still in it."""
    for binding in _bindings(work):
        if binding.key == message["to"]:
            binding.hear_in_place_of_its_widget(message["text"])


def _bindings(work: Workspace) -> list[Binding]:
    of_the_cohort = work.cohort_view.bindings if work.cohort_view else {}
    return [*work.bindings.values(), *of_the_cohort.values()]


def _take_any_change(binding: Binding) -> None:
    binding.hear(st.session_state.get(binding.key, binding.shown))

"""What one widget shows in the browser, and what to do when the user changes it."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st


@dataclass(eq=False)
class Binding:
    """`shown` is the value that the widget began with, or the last that the browser sent for it."""

    shown: object
    take: Callable[[Any], object]
    key: str = field(default_factory=lambda: f"bound_{uuid.uuid4().hex}")

    def take_any_change(self) -> None:
        sent = st.session_state.get(self.key, self.shown)
        if sent != self.shown:
            self.shown = sent
            self.take(sent)

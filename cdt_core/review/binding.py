"""What one widget shows in the browser, and what to do when the user changes it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from cdt_core.review.encounter import new_id


def _new_key() -> str:
    return f"bound_{new_id()}"


@dataclass(eq=False)
class Binding:
    """`shown` is the value that the widget began with, or the last that the browser sent for it."""

    shown: object
    take: Callable[[Any], object]
    key: str = field(default_factory=_new_key)

    def hear(self, sent: object) -> None:
        """The browser sends every widget's value with each press, so only a new one is taken."""
        if sent != self.shown:
            self.shown = sent
            self.take(sent)

    def hear_in_place_of_its_widget(self, sent: object) -> None:
        """The widget is then made anew, since it would send its earlier value again."""
        self.hear(sent)
        self.key = _new_key()

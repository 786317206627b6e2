"""A scorer's opinion and maps of one picture, worked out once."""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from cdt_core.clock.opinion import Consultation, Opinion
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.explain.catalogue import SaliencySettings
from cdt_core.ui import engine
from cdt_core.ui.frame.shared_results import Remember
from cdt_core.wording.phrases import time_left

# Work that is over sooner shows no bar.
_BAR_DELAY_S = 0.7


@dataclass(frozen=True, eq=False)
class Seen:
    """A sheet's picture before the scorer of this name, with the time that was asked for."""

    remember: Remember
    scorer: str
    picture: Pixels
    time: ClockTime
    # The scorer's own work on this picture, if that was kept.
    consultation: Consultation | None = None

    def opinion(self) -> Opinion:
        def ask() -> Opinion:
            if self.consultation:
                return self.consultation(self.time)
            with engine.turn() as networks:
                return networks.explainer(self.scorer).scorer.consult(self.picture)(self.time)

        return self.remember(("opinion", *self.key), ask)

    def maps(self, methods: Sequence[str], settings: SaliencySettings = SaliencySettings()) -> dict[str, Floats]:
        """Any press on the page stops long work, at its next batch."""
        bar, started = st.empty(), time.monotonic()

        def report(done: float) -> None:
            if (elapsed_s := time.monotonic() - started) > _BAR_DELAY_S:
                bar.progress(done, f"Computing saliency: {time_left(elapsed_s, done)}. Another choice stops it.")
                engine.give_way()

        def compute() -> dict[str, Floats]:
            with engine.turn() as networks:
                return networks.explainer(self.scorer).maps(self.picture, self.time, methods, settings, report)

        found = self.remember(("score maps", *self.key, tuple(methods), settings), compute)
        bar.empty()
        return found

    @property
    def key(self) -> tuple[object, ...]:
        """A case changes with every correction, and its picture does not."""
        return self.scorer, hashlib.sha256(self.picture.tobytes()).digest(), self.time

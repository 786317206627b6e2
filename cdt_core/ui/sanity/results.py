"""The results that the Sanity checks page shows, stored or live, and what they are of."""

from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from cdt_core.explain.catalogue import ORDERS
from cdt_core.explain.curves import Curve, DeletionCurve, DeletionResult, SanityResult, stored_deletion, stored_result
from cdt_core.resources import weights_hash
from cdt_core.review.sketchbook import LiveRun
from cdt_core.review.workspace import Workspace
from cdt_core.ui import engine
from cdt_core.ui.frame import text
from cdt_core.ui.frame.widgets import remembered, segments
from cdt_core.ui.sanity.live import what_has_changed
from cdt_core.wording.phrases import counted, listed

_BASES = {"time": "staged by time", "ink_length": "staged by ink length", "scan": "as a scan, by the scan network"}


@dataclass(frozen=True)
class Shown:
    """`deletion` is None if what is stored is of other weights than `sanity`."""

    sanity: SanityResult
    deletion: DeletionResult | None
    stage: int
    order: str
    is_live: bool
    description: str

    @property
    def curves(self) -> list[Curve]:
        return [curve for curve in self.sanity.curves if (curve.stage, curve.order) == (self.stage, self.order)]

    @property
    def deletion_curves(self) -> list[DeletionCurve]:
        return [curve for curve in self.deletion.curves if curve.stage == self.stage] if self.deletion else []


@st.cache_resource(show_spinner=False)
def stored(models: Path | None) -> tuple[SanityResult, DeletionResult]:
    return stored_result(models), stored_deletion(models)


def choose_results(work: Workspace, stage: int, order: str) -> Shown:
    run = work.sketchbook.finished_run
    if run and run.results:
        choice = st.segmented_control(
            "Results",
            label_visibility="collapsed",
            **segments(["Live", "Stored"], remembered(work, "results", "Live")),
        )
        if choice == "Live":
            if changed := what_has_changed(work, run, stage, order):
                text.notice(f"This live result is stale: you have changed {changed} since. Run it again.", "warning")
            return Shown(*run.results, run.plan.stages[0], run.plan.orders[0], True, _describe_live(run))
    sanity, deletion = stored(engine.models_folder())
    weights = sanity.settings["weights"]
    if weights != weights_hash("sketch", engine.models_folder()):
        text.notice("These stored results are for other weights than those in use. Run the checks live.", "warning")
    stages = sorted({curve.stage for curve in sanity.curves})
    if stage not in stages:
        text.notice(f"Nothing is stored for the {stage}% stage, so this is the {stages[-1]}% stage.", "warning")
        stage = stages[-1]
    count = max(curve.sketches for curve in sanity.curves if curve.stage == stage)
    description = f"Stored: {counted(count, 'sketch', 'sketches')}. {_describe_check(sanity, stage, order)}"
    return Shown(
        sanity, deletion if deletion.settings["weights"] == weights else None, stage, order, False, description
    )


def _describe_live(run: LiveRun) -> str:
    assert run.results
    staging = listed(f"{count} {_BASES[basis]}" for basis, count in run.bases.items())
    if sum(run.bases.values()) == len(run.source.drawings) == 1:
        staging = staging.removeprefix("1 ")
    check = _describe_check(run.results[0], run.plan.stages[0], run.plan.orders[0])
    return f"Live: {run.source.title} ({staging}). {check}"


def _describe_check(result: SanityResult, stage: int, order: str) -> str:
    seeds, weights = counted(result.settings["seeds"], "seed"), result.settings["weights"]
    return f"The {stage}% stage's network, weights {weights}. {ORDERS[order]}, with {seeds}."

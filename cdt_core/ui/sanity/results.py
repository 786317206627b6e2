"""The results that the Sanity checks page shows, whether stored, live or loaded, and what they are of."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import streamlit as st

from cdt_core.clock.opinion import NETWORK, SHORTCUT
from cdt_core.explain import checks_file
from cdt_core.explain.catalogue import ORDERS, SKETCH_NETWORKS
from cdt_core.explain.checks_file import Checks
from cdt_core.explain.curves import (
    Curve,
    DeletionCurve,
    DeletionResult,
    Hits,
    SanityResult,
    stored_deletion,
    stored_result,
)
from cdt_core.resources import weights_hash
from cdt_core.review.workspace import Workspace
from cdt_core.ui import engine
from cdt_core.ui.frame import links, text, uploads
from cdt_core.ui.frame.widgets import Place, one_of, remembered, segments
from cdt_core.ui.sanity.live import network_title, what_has_changed
from cdt_core.wording.opinions import scorer_title
from cdt_core.wording.phrases import counted

Origin = Literal["Live", "Loaded", "Stored"]
Check = Literal["sanity", "deletion", "localisation"]
_MAX_FILE_BYTES = 20 * 2**20


@dataclass(frozen=True)
class Shown:
    checks: Checks
    origin: Origin
    stage: int
    order: str

    @property
    def of_a_scorer(self) -> bool:
        return self.checks.network != SKETCH_NETWORKS

    @property
    def curves(self) -> list[Curve]:
        curves = self.checks.sanity.curves if self.checks.sanity else []
        return [curve for curve in curves if (curve.stage, curve.order) == (self.stage, self.order)]

    @property
    def deletion_curves(self) -> list[DeletionCurve]:
        curves = self.checks.deletion.curves if self.checks.deletion else []
        return [curve for curve in curves if curve.stage == self.stage]

    @property
    def hits(self) -> list[Hits] | None:
        """None for the sketch networks, which have no fault to point at."""
        if not self.of_a_scorer:
            return None
        return self.checks.localisation.hits if self.checks.localisation else []

    @property
    def whose(self) -> str:
        title = scorer_title(self.checks.network) if self.of_a_scorer else f"The {self.stage}% stage's network"
        return f"{title}, weights {self.checks.weights}"

    def input_of(self, check: Check) -> str:
        """What that check was run on. Curves that were stored for the sketch networks give only a count."""
        result = getattr(self.checks, check)
        if "input" in result.settings:
            return str(result.settings["input"])
        count = result.hits[0].clocks if check == "localisation" else max(curve.sketches for curve in result.curves)
        return counted(count, "sketch", "sketches")

    def label_of(self, check: Check) -> str:
        """For under that check's heading, and in its files."""
        return f"{self.origin}: {self.input_of(check)}. {self.whose}."


def choose_network(work: Workspace) -> str:
    """One whose results were loaded from a file need not be on this server."""
    state = work.sketchbook
    loaded = [state.loaded.network] if state.loaded else []
    networks = list(dict.fromkeys([*links.networks_here(), *loaded]))
    if state.choices.get("checked") not in networks:
        state.choices.pop("checked", None)
    options = one_of(networks, remembered(work, "checked", NETWORK))
    network: str = st.selectbox(
        "Network", format_func=network_title, label_visibility="collapsed", width=300, **options
    )
    with st.popover("Load results"):
        uploads.uploader(work, "checks", f"A file that ends in {checks_file.SUFFIX}", _load, max_bytes=_MAX_FILE_BYTES)
    return network


def _load(work: Workspace, key: str) -> None:
    state = work.sketchbook
    for file in uploads.take(work, key):
        state.loaded = checks_file.load(file.read(), file.name)
        state.choices |= {"checked": state.loaded.network, "results": "Loaded"}


@st.cache_resource(show_spinner=False)
def stored_for_sketches(models: Path | None) -> tuple[SanityResult, DeletionResult]:
    return stored_result(models), stored_deletion(models)


@st.cache_resource(show_spinner=False, max_entries=20)
def _stored(network: str, models: Path | None) -> Checks | None:
    if network != SKETCH_NETWORKS:
        return checks_file.stored_checks(network, models)
    sanity, deletion = stored_for_sketches(models)
    weights = sanity.settings["weights"]
    return Checks(network, weights, sanity, deletion if deletion.settings["weights"] == weights else None)


def choose_results(work: Workspace, row: Place, network: str, stage: int, order: str) -> Shown | None:
    """The choice between them goes in `row`. None if there are none for this network."""
    state = work.sketchbook
    run = state.finished_run
    found: dict[Origin, Checks | None] = {
        "Live": run.results if run else None,
        "Loaded": state.loaded,
        "Stored": _stored(network, engine.models_folder()),
    }
    at_hand = {origin: checks for origin, checks in found.items() if checks and checks.network == network}
    for problem in engine.guests().problems:
        text.notice(problem, "warning")
    if not at_hand:
        text.notice(f"{network_title(network)} has no results yet. Run the checks live, or load a file of them.")
        return None
    origin = next(iter(at_hand))
    if len(at_hand) > 1:
        if state.choices.get("results") not in at_hand:
            state.choices["results"] = origin
        options = segments(at_hand, remembered(work, "results", origin))
        with row:
            origin = st.segmented_control("Results", label_visibility="collapsed", **options)

    checks = at_hand[origin]
    if run and origin == "Live":
        if changed := what_has_changed(work, run, stage, order):
            text.notice(f"This live result is stale: you have changed {changed} since. Run it again.", "warning")
        return Shown(checks, origin, run.plan.stages[0], run.plan.orders[0])
    if _weights_in_use(network) not in (None, checks.weights):
        text.notice(
            f"These {origin.lower()} results are for other weights than those in use. Run the checks live.", "warning"
        )
    return _as_near_as_there_is(Shown(checks, origin, stage, order))


def _weights_in_use(network: str) -> str | None:
    if network in (NETWORK, SHORTCUT, SKETCH_NETWORKS):
        return weights_hash(network, engine.models_folder())
    return engine.guests().weights.get(network)


def _as_near_as_there_is(wanted: Shown) -> Shown:
    checks = wanted.checks
    if checks.sanity is None or wanted.curves:
        return wanted
    there_are = sorted({(curve.stage, curve.order) for curve in checks.sanity.curves}, reverse=True)
    stage, order = max(there_are, key=lambda one: (one[0] == wanted.stage, one[1] == wanted.order))
    if stage != wanted.stage:
        text.notice(f"Nothing is stored for the {wanted.stage}% stage, so this is the {stage}% stage.", "warning")
    if order != wanted.order:
        text.notice(f'These results have only the order "{ORDERS[order]}".', "warning")
    return Shown(checks, wanted.origin, stage, order)

"""Running the checks live, on the current sketch, an uploaded set or generated clocks."""

import time
from dataclasses import replace
from itertools import chain, islice, zip_longest

import streamlit as st

from cdt_core.batch.sketches import open_sketches
from cdt_core.drawing.drawing import Drawing
from cdt_core.errors import InputError, UnreadableError
from cdt_core.explain.catalogue import METHODS, SCORE_METHODS, SKETCH_NETWORKS, title_of
from cdt_core.explain.plan import CheckPlan
from cdt_core.io.document import Document
from cdt_core.reading.page.ink import shrink
from cdt_core.review.sketchbook import CheckInput, LiveRun
from cdt_core.review.workspace import Workspace
from cdt_core.ui import engine
from cdt_core.ui.frame import current_sketch, links, text, uploads
from cdt_core.ui.frame.widgets import one_of, remembered
from cdt_core.ui.sanity import live_run
from cdt_core.wording.opinions import scorer_title
from cdt_core.wording.phrases import counted, listed, time_left

MAX_SKETCHES = 50
# Fifty pages are held at once, and no network sees more of one.
_PAGE_PX = 1200
_CHECKED_ON = {False: "Generated clocks", True: "Your own drawings"}
_USUAL_COUNT = 5
_MANY_PASSES = ("smoothgrad", "integrated_gradients", "ig_smoothgrad")


def network_title(network: str) -> str:
    return "The sketch networks (why a clock?)" if network == SKETCH_NETWORKS else scorer_title(network)


def controls(work: Workspace, network: str, stage: int, order: str) -> None:
    """There are none for a network that is known only from a file of its results."""
    state, of_a_scorer = work.sketchbook, network != SKETCH_NETWORKS
    if network not in links.networks_here():
        return
    with st.expander("Run the checks live", expanded=bool(state.live and not state.live.results)):
        if of_a_scorer:
            options = one_of(_CHECKED_ON, remembered(work, "check_on_own", False))
            st.radio("On", format_func=_CHECKED_ON.__getitem__, horizontal=True, **options)
        with st.container():
            if not _on_generated_clocks(work, network):
                _choose_drawings(work)
        methods = _choose_methods(work) if of_a_scorer else tuple(METHODS)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            seeds = st.slider("Randomisation seeds", 1, 5, width=220, **remembered(work, "seeds", 1))
            generated = 0
            if of_a_scorer:
                label = f"Generated clocks ({live_run.LOCALISED_FOR_EACH} times as many to point at)"
                generated = st.slider(label, 2, MAX_SKETCHES, width=340, **remembered(work, "generated", _USUAL_COUNT))
            plan = CheckPlan(methods, (stage,), (order,), seeds)
            st.button(
                "Run all three checks" if of_a_scorer else f"Run at the {stage}% stage",
                type="primary",
                disabled=bool(state.live and state.live.running),
                on_click=work.later(_start, work, plan, network, generated),
            )


def _choose_drawings(work: Workspace) -> None:
    state = work.sketchbook
    if state.check_set:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Use the current sketch instead", on_click=work.later(setattr, state, "check_set", None))
            st.text(state.check_set.title)
        if not state.live or state.live.source.drawings is not state.check_set.drawings:
            for words in state.check_set.left_out:
                text.notice(words, "warning")
    else:
        current_sketch.sketch_bar(work)
    label = f"Or a set of files, of which up to {MAX_SKETCHES} sketches are used"
    uploads.uploader(work, "check_set", label, _take_set, several=True)


def _choose_methods(work: Workspace) -> tuple[str, ...]:
    slow = listed(map(title_of, _MANY_PASSES))
    label = f"Also {slow}, which take about 20 times as long"
    with_slow = st.toggle(label, **remembered(work, "slow_methods", False))
    return tuple(method for method in SCORE_METHODS if with_slow or method not in _MANY_PASSES)


def _on_generated_clocks(work: Workspace, network: str) -> bool:
    return network != SKETCH_NETWORKS and not work.sketchbook.choices.get("check_on_own")


def sample_in_use(work: Workspace, network: str) -> str | None:
    """The one that was chosen for a live run, if any."""
    state = work.sketchbook
    has_chosen = state.choices.get("check_on_own") or (network == SKETCH_NETWORKS and state.chosen)
    return current_sketch.sample_shown(work) if has_chosen and not state.check_set else None


def show_progress(work: Workspace, network: str) -> None:
    """What is said of a run that has ended stays with its own network."""
    run, before = work.sketchbook.live, work.sketchbook.finished_run
    if run and run.running:
        _progress(run)
    if run is None or run.network != network:
        return
    if run.cancelled:
        earlier = " The result of the run before it is kept." if before and before.network == network else ""
        text.notice(f"The live check of {run.source.title} was cancelled.{earlier}")
    for words in (*run.source.left_out, *run.left_out):
        text.notice(words, "warning")
    if run.error:
        text.notice(run.error, "error")


@st.fragment(run_every=0.7)
def _progress(run: LiveRun) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Cancel"):
            run.cancelled = True
        left = time_left(time.monotonic() - run.started_s, run.progress)
        st.progress(run.progress, width=200)
        st.text(f"{network_title(run.network)}: {left}. You can go on using the dashboard meanwhile.")
    if not run.running:
        st.rerun()


def what_has_changed(work: Workspace, run: LiveRun, stage: int, order: str) -> str:
    """Since the run began, in words. Empty if nothing has."""
    now, then = _source(work, run.network), run.source
    same = {
        "the input": [drawing for _, drawing in now.drawings] == [drawing for _, drawing in then.drawings],
        "the time asked for": now.time == then.time or run.network == SKETCH_NETWORKS,
        "the stage": run.plan.stages == (stage,),
        "the order": run.plan.orders == (order,),
        "the number of seeds": run.plan.seeds == work.sketchbook.choices.get("seeds", 1),
    }
    return listed(name for name, is_same in same.items() if not is_same)


def _source(work: Workspace, network: str) -> CheckInput:
    if _on_generated_clocks(work, network):
        return CheckInput("generated clocks", ())
    if check_set := work.sketchbook.check_set:
        return replace(check_set, time=work.settings.time)
    current = current_sketch.current(work)
    asked = current.case.settings.time if current.case else work.settings.time
    return CheckInput(current.name, ((current.name, current.drawing),), time=asked)


def _start(work: Workspace, plan: CheckPlan, network: str, generated: int) -> None:
    state = work.sketchbook
    if state.live and state.live.running:
        return
    source = _source(work, network)
    if not source.drawings and not _on_generated_clocks(work, network):
        raise InputError("None of those files holds a drawing to check.")
    run = LiveRun(source, plan, network, generated)
    state.begin(run)
    live_run.start(run)


def _take_set(work: Workspace, key: str) -> None:
    """The files take turns, so that a long first one cannot crowd out the rest."""
    files = uploads.take(work, key)
    if not files:
        return
    documents: list[tuple[str, Document]] = []
    drawings, left_out = [], []
    with engine.turn():
        for file in files:
            try:
                documents.append((file.name, open_sketches(file.read())))
            except UnreadableError as error:
                left_out.append(f"{file.name} was left out. {error}")
        records = ([(name, one, index) for index in range(min(one.pages, MAX_SKETCHES))] for name, one in documents)
        for name, document, index in islice(filter(None, chain(*zip_longest(*records))), MAX_SKETCHES):
            record = f"{name}, record {index + 1}" if document.pages > 1 else name
            try:
                drawing = document.load(index)
                if drawing.image is not None:
                    drawing = Drawing(image=shrink(drawing.image, _PAGE_PX).copy())
                drawings.append((record, drawing))
            except UnreadableError as error:
                left_out.append(f"{record} was left out. {error}")
    if (total := sum(document.pages for _, document in documents)) > MAX_SKETCHES:
        left_out.append(f"Of {total} records, the first {MAX_SKETCHES} are used, taken from each file in turn.")
    title = f"{counted(len(drawings), 'sketch', 'sketches')} from {listed(name for name, _ in documents) or 'no file'}"
    work.sketchbook.check_set = CheckInput(title, tuple(drawings), tuple(left_out))

"""Running the checks live, on the current sketch or on an uploaded set."""

from itertools import chain, islice, zip_longest

import streamlit as st

from cdt_core.batch.sketches import open_sketches
from cdt_core.drawing.drawing import Drawing
from cdt_core.errors import UnreadableError
from cdt_core.explain.plan import CheckPlan
from cdt_core.io.document import Document
from cdt_core.reading.page.ink import shrink
from cdt_core.review.sketchbook import CheckInput, LiveRun
from cdt_core.review.workspace import Workspace
from cdt_core.ui import engine
from cdt_core.ui.frame import current_sketch, text, uploads
from cdt_core.ui.frame.widgets import remembered
from cdt_core.ui.sanity import live_run
from cdt_core.wording.phrases import counted, listed

MAX_SKETCHES = 50
# Fifty pages are held at once, and end as 28 pixels each.
_PAGE_PX = 1200


def controls(work: Workspace, stage: int, order: str) -> None:
    state = work.sketchbook
    with st.expander("Run the checks live", expanded=bool(state.live and not state.live.results)):
        if state.check_set:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button("Use the current sketch instead", on_click=work.later(setattr, state, "check_set", None))
                st.text(state.check_set.title)
            if not state.live or state.live.source is not state.check_set:
                for words in state.check_set.left_out:
                    text.notice(words, "warning")
        else:
            current_sketch.sketch_bar(work)
        label = f"Or a set of files, of which up to {MAX_SKETCHES} sketches are used"
        uploads.uploader(work, "check_set", label, _take_set, several=True)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            seeds = st.slider("Randomisation seeds", 1, 5, width=300, **remembered(work, "seeds", 1))
            plan = CheckPlan(stages=(stage,), orders=(order,), seeds=seeds)
            running = bool(state.live and state.live.running)
            start = work.later(_start, work, plan)
            st.button(f"Run at the {stage}% stage", type="primary", disabled=running, on_click=start)


def show_progress(work: Workspace) -> None:
    run = work.sketchbook.live
    if run is None:
        return
    if run.running:
        _progress(run)
    elif run.cancelled:
        earlier = " The result of the run before it is kept." if work.sketchbook.finished_run else ""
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
        st.progress(run.progress, "Checking. You can go on using the dashboard meanwhile.")
    if not run.running:
        st.rerun()


def what_has_changed(work: Workspace, run: LiveRun, stage: int, order: str) -> str:
    """Since the run began, in words. Empty if nothing has."""
    now, then = _source(work).drawings, run.source.drawings
    same = {
        "the input": [drawing for _, drawing in now] == [drawing for _, drawing in then],
        "the stage": run.plan.stages == (stage,),
        "the order": run.plan.orders == (order,),
        "the number of seeds": run.plan.seeds == work.sketchbook.choices.get("seeds", 1),
    }
    return listed(name for name, is_same in same.items() if not is_same)


def _source(work: Workspace) -> CheckInput:
    if check_set := work.sketchbook.check_set:
        return check_set
    current = current_sketch.current(work)
    return CheckInput(current.name, ((current.name, current.drawing),))


def _start(work: Workspace, plan: CheckPlan) -> None:
    state = work.sketchbook
    if state.live and state.live.running:
        return
    run = LiveRun(_source(work), plan)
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

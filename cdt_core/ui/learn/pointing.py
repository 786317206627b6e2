"""Point at what matters, and compare with the maps. web/pointer.js sends the student's point."""

import streamlit as st

from cdt_core.clock.elements import SHEET_SIZE, Point
from cdt_core.clock.opinion import NETWORK
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import xy
from cdt_core.explain.catalogue import title_of
from cdt_core.explain.peaks import peaks_on
from cdt_core.figures import score_maps
from cdt_core.figures.canvas import data_url, to_jpeg
from cdt_core.figures.saliency_figures import FAIL_KEY
from cdt_core.figures.trust_table import FAULT_TITLES
from cdt_core.review.workspace import Workspace
from cdt_core.scorers import one_fault
from cdt_core.scorers.fault_places import lie_on
from cdt_core.scorers.one_fault import KnownClock
from cdt_core.ui.frame import shared_results
from cdt_core.ui.frame.components import component
from cdt_core.ui.frame.score_maps import Seen
from cdt_core.ui.frame.transport import Message
from cdt_core.ui.learn import steps
from cdt_core.wording.opinions import WHAT_SALIENCY_IS, opinion_in_words
from cdt_core.wording.phrases import listed

_METHODS = ("gradient", "integrated_gradients", "gradcam", "gradient_activation")
# A missing numeral comes first, since a map that is tied to the ink cannot show one.
_FAULTS = ("missing_numeral", "wrong_hand", "repeated_numeral", "missing_hand", "swapped_numerals")


def show(work: Workspace) -> None:
    lesson = work.sketchbook.lesson
    number = lesson.task.round
    clock = shared_results.remember(("to point at", number), lambda: _clock(number))
    st.write(
        f"This clock should show {clock.time}, and has one fault. **Press where it is wrong**, or where something is "
        "missing. Then see where four saliency methods point."
    )
    if lesson.prediction is None:
        data = {"round": number, "size": SHEET_SIZE, "picture": data_url(to_jpeg(clock.picture), "image/jpeg")}
        component("pointer")(key=f"pointer_{number}", data=data)
        note = f"A synthetic clock for {clock.time}, with one fault."
        steps.offer(work, steps.Figure("clock", {"Where is it wrong?": clock.picture}, note))
    else:
        _reveal(work, clock, lesson.prediction)


def take(work: Workspace, message: Message) -> None:
    """It counts only for the clock that was on the screen."""
    lesson = work.sketchbook.lesson
    if (lesson.task.exercise, lesson.task.round) == ("point", message["round"]):
        lesson.predict(lesson.task, Point(float(message["x"]), float(message["y"])))


def _clock(number: int) -> KnownClock:
    return one_fault.neat_clock(_FAULTS[number % len(_FAULTS)], number)


def _reveal(work: Workspace, clock: KnownClock, chosen: Point) -> None:
    seen = Seen(shared_results.remember, NETWORK, clock.picture, clock.time)
    maps, opinion = seen.maps(_METHODS), seen.opinion()
    steps.mark(bool(lie_on(xy(chosen), clock.places)), f"The fault: {FAULT_TITLES[clock.fault].lower()}.")
    tiles = {"Your point": score_maps.with_point(clock.picture, clock.places, xy(chosen))}
    tiles |= {title_of(method): score_maps.with_peak(clock.picture, clock.places, maps[method]) for method in maps}
    note = (
        f"A synthetic clock for {clock.time}. The fault is outlined. Red counted towards a fail, and blue "
        "towards a pass. A cross is your point, or a map's peak: its reddest spot, however small. "
        f"Our score network: {opinion_in_words(opinion)}."
    )
    steps.show(work, steps.Figure("maps", tiles, note, FAIL_KEY))
    missed = " The network passes this clock, so it has no fail for a map to explain." if opinion.passed else ""
    steps.why(
        f"{WHAT_SALIENCY_IS} {_who_found_it(clock, maps)}{missed}",
        "Integrated Gradients is multiplied by the ink, so it is zero on blank paper and cannot mark what was never "
        "drawn. Gradient × Activation looks inside the network, where a blank place has a value too. It has an "
        "advantage: this network was trained to put that map on the fault.",
        "We know where this fault is because we made it. Sanity checks counts the hits on many such clocks.",
    )


def _who_found_it(clock: KnownClock, maps: dict[str, Floats]) -> str:
    hits = [title_of(method) for method in maps if peaks_on(maps[method], clock.places)]
    misses = [title for title in map(title_of, maps) if title not in hits]
    found = f"Here the peak is on the fault for {listed(hits) or 'no method'}"
    return f"{found}, and elsewhere for {listed(misses)}." if hits and misses else f"{found}."

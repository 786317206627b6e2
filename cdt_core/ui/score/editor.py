"""The clock with its faults marked, on which a clinician also corrects the reading. web/editor.js is its other half."""

from dataclasses import asdict, replace
from typing import Literal

import streamlit as st

from cdt_core.case.case import Case
from cdt_core.clock.corrections import Correction, PutFace, PutHand, PutNumeral, Remove
from cdt_core.clock.elements import SHEET_SIZE, Hand, Numeral, Point
from cdt_core.figures.canvas import data_url, to_png
from cdt_core.figures.marked_clock import fault_layers, to_svg
from cdt_core.review import commands
from cdt_core.review.encounter import HeldCase
from cdt_core.review.questions import open_questions
from cdt_core.review.refusals import Reason, Refusal, RefusedError
from cdt_core.review.workspace import Workspace
from cdt_core.ui.frame.components import component
from cdt_core.ui.frame.transport import Message
from cdt_core.ui.frame.widgets import bound, one_of
from cdt_core.ui.score import judging
from cdt_core.ui.score.review import entries
from cdt_core.wording.faults import lettered
from cdt_core.wording.phrases import place_in_words

_CIRCLES = {"printed": "Printed", "drawn": "Drawn by hand"}


def editor(work: Workspace, held: HeldCase, saliency: str) -> None:
    """The picture, with the list of faults beside it. `saliency` is the data URL of a map to lay over it, or empty."""
    case, reading = held.case, held.case.reading
    # Tab reaches the doubtful numerals first.
    numerals = sorted(reading.clockwise(), key=lambda numeral: not numeral.doubtful)
    asked = work.remember(("questions", reading, case.assessment, case.sign_off), lambda: open_questions(case))
    data = {
        "id": work.encounter.id,
        "case": held.id,
        "size": SHEET_SIZE,
        "picture": _own_ink(case),
        "saliency": saliency,
        "time": str(case.settings.time),
        "reading": {
            "face": asdict(reading.face),
            "numerals": [asdict(numeral) | {"doubtful": numeral.doubtful} for numeral in numerals],
            "hands": [asdict(hand) | {"place": place_in_words(reading.points_at(hand))} for hand in reading.hands],
        },
        "faults": work.remember(("marks", reading, case.stated), lambda: _marks(case)),
        "spots": {
            f"spot{index}": [asdict(spot) for spot in reason.spots]
            for index, reason in enumerate(case.assessment.review_reasons)
            if reason.spots
        },
        "entries": [asdict(entry) for entry in entries(work, case, is_asking=bool(asked))],
        "questions": list(map(judging.shown_question, asked)),
        "choices": judging.choices(),
        "canJudge": not reading.no_attempt,
        "canUndo": work.encounter.can_undo(held),
    }
    component("editor")(key=f"editor_{held.id}", data=data)


def _own_ink(case: Case) -> str:
    return data_url(case.scan_jpeg, "image/jpeg") if case.scan_jpeg else data_url(to_png(case.picture), "image/png")


def _marks(case: Case) -> dict[str, object]:
    """By the letter of each fault that has a place: a transparent picture, and where on it the fault is."""
    marks: dict[str, object] = {}
    for (letter, fault), layer in zip(lettered(case.faults), fault_layers(case), strict=True):
        if layer.contents:
            spot = fault.spots[0] if fault.spots else case.reading.face.centre
            marks[letter] = {"picture": data_url(to_svg(layer).encode(), "image/svg+xml"), "spot": asdict(spot)}
    return marks


def circle_choice(work: Workspace, held: HeldCase) -> None:
    """A reader cannot always tell a printed circle on a scan. The pad knows its own."""
    if held.page.source.kind == "pad":
        return
    encounter_id = work.encounter.id

    def say(kind: Literal["printed", "drawn"] | None) -> None:
        # With no circle read, nothing is chosen, and the widget then says None.
        if kind and kind in _CIRCLES:
            work.do(commands.SayCircle(encounter_id, held.id, kind))

    st.radio(
        "Which kind of circle is it? MoCA, ACE-III and Rouleau need one that the patient drew.",
        format_func=_CIRCLES.__getitem__,
        horizontal=True,
        **one_of(_CIRCLES, bound(work, f"circle_{held.id}", held.case.reading.face.kind, work.later(say))),
    )


def undo(work: Workspace, message: Message) -> None:
    """The browser's press of Undo."""
    work.do(commands.Undo(message["to"], message["case"]))


def correct(work: Workspace, edit: Message) -> None:
    """The browser's change to the reading."""
    held = work.encounter.held(edit["case"])
    if held is None:
        raise RefusedError(Refusal(Reason.LEFT, ("Your correction",)))
    work.do(commands.Correct(edit["to"], held.id, _correction_for(edit, held.case)))


def _correction_for(edit: Message, case: Case) -> Correction:
    reading = case.reading
    face, new_id = reading.face, max(reading.unused_id(), case.machine_reading.unused_id())
    match edit["action"]:
        case "remove":
            return Remove(edit["id"])
        case "put_face":
            kind = "drawn" if face.kind == "absent" else face.kind
            return PutFace(replace(face, centre=Point(**edit["at"]), radius=max(edit["radius"], 20), kind=kind))
        case "put_hand":
            return PutHand(Hand(edit["id"], Point(**edit["base"]), Point(**edit["tip"])))
        case "add_hand":
            hub = reading.hands[0].base if reading.hands else face.centre
            return PutHand(Hand(new_id, hub, Point(hub.x, hub.y + 0.5 * face.radius)))
    old = next((numeral for numeral in reading.numerals if numeral.id == edit.get("id")), None)
    centre = Point(**edit["at"]) if edit["at"] else reading.gap_for(edit["value"] or 12)
    blank = Numeral(new_id, None, centre, 0.2 * face.radius, 0.2 * face.radius)
    return PutNumeral(replace(old or blank, value=edit["value"], centre=centre, confidence=1.0, alternatives=()))

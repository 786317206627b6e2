"""The clock with its faults marked, on which a clinician also corrects the reading. web/editor.js is its other half."""

from dataclasses import asdict, replace

from cdt_core.case.case import Case
from cdt_core.clock.corrections import Correction, PutFace, PutHand, PutNumeral, Remove
from cdt_core.clock.elements import SHEET_SIZE, Hand, Numeral, Point
from cdt_core.figures.canvas import data_url, to_png
from cdt_core.figures.marked_clock import fault_layers, to_svg
from cdt_core.ui.clock import Review
from cdt_core.ui.components import component
from cdt_core.ui.link import Message
from cdt_core.ui.score.review import entries
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.faults import lettered
from cdt_core.wording.phrases import place_in_words


def editor(work: Workspace, review: Review) -> None:
    case, reading = review.case, review.case.reading
    # Tab reaches the doubtful numerals first.
    numerals = sorted(reading.clockwise(), key=lambda numeral: not numeral.doubtful)
    data = {
        "id": review.id,
        "size": SHEET_SIZE,
        "picture": data_url(to_png(case.picture), "image/png"),
        "reading": {
            "face": asdict(reading.face),
            "numerals": [asdict(numeral) | {"doubtful": numeral.doubtful} for numeral in numerals],
            "hands": [asdict(hand) | {"place": place_in_words(reading.points_at(hand))} for hand in reading.hands],
        },
        "faults": work.remember(("marks", case.reading, case.assessment), lambda: _marks(case)),
        "spots": {
            f"spot{index}": [asdict(spot) for spot in reason.spots]
            for index, reason in enumerate(case.assessment.review_reasons)
            if reason.spots
        },
        "entries": [asdict(entry) for entry in entries(work, case)],
        "canUndo": bool(review.history),
    }
    component("editor")(key=f"editor_{review.id}", data=data)


def _marks(case: Case) -> dict[str, str]:
    """By each fault's letter, a transparent picture."""
    layers = zip(lettered(case.faults), fault_layers(case), strict=True)
    return {letter: data_url(to_svg(layer).encode(), "image/svg+xml") for (letter, _), layer in layers}


def undo(work: Workspace, _: Review, __: Message) -> None:
    work.undo()


def apply(work: Workspace, review: Review, edit: Message) -> None:
    work.update(review.case.with_correction(_correction_for(edit, review.case)))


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

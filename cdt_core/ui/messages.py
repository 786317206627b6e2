"""Acting on what the browser sent, and then on what the widgets asked for."""

from collections.abc import Iterable
from functools import partial

from cdt_core.errors import InputError
from cdt_core.ui import guard, pad, patient_view, widgets
from cdt_core.ui.cohort import agreement, queue
from cdt_core.ui.cohort_desk import Desk
from cdt_core.ui.link import Message
from cdt_core.ui.process import stroke_switches
from cdt_core.ui.score import editor, filing, stages
from cdt_core.ui.workspace import Workspace

_FOR_A_REVIEW = {
    "edit": editor.apply,
    "undo": editor.undo,
    "open_stage": stages.open_stage,
    "details": filing.take_details,
    "sign": filing.sign,
    "download": filing.download,
    "copy_note": filing.copy_note,
}
_IN_WORDS = {
    "edit": "Your correction",
    "details": "What you typed",
    "sign": "Your signature",
    "download": "Your request for a file",
}


def act_on(work: Workspace, messages: Iterable[Message]) -> None:
    widgets.take_missed_changes(work)
    work.to_do[:0] = [*work.to_do_first, *(partial(_handle, work, message) for message in messages)]
    work.to_do_first.clear()
    while work.to_do:
        try:
            work.to_do.pop(0)()
        except InputError as error:
            work.complaint = str(error)


def _handle(work: Workspace, message: Message) -> None:
    """A message names the clock or the review that was on the screen, and never reaches another."""
    kind, review = message["kind"], work.clock.review
    if kind == "arrived":
        delivery = work.deliveries.pop(message["to"], None)
        if delivery and delivery.on_arrival:
            guard.saving(work, delivery.on_arrival)
    elif kind == "not_arrived":
        if delivery := work.deliveries.pop(message["to"], None):
            raise InputError(f"{delivery.name} could not be downloaded. Reload the page, and try again.")
    elif kind == "strokes":
        if message["to"] == work.clock.id:
            pad.take_recording(work, message)
    elif kind == "leave_patient_view":
        patient_view.leave(work, message)
    elif kind == "erase":
        stroke_switches.take(work, message)
    elif work.desk and message["to"] == work.desk.cohort.id:
        _handle_for_the_cohort(work, work.desk, message)
    elif review and message["to"] == review.id:
        _FOR_A_REVIEW[kind](work, review, message)
    elif not work.ended:
        raise InputError(
            f"{_IN_WORDS.get(kind, 'A change')} came after you had left that clock, so it was not applied. "
            "Check which patient is on the screen before you repeat it."
        )


def _handle_for_the_cohort(work: Workspace, desk: Desk, message: Message) -> None:
    match message["kind"]:
        case "open_row":
            queue.open_from_the_table(work, desk, int(message["value"]))
        case "open_cell":
            agreement.open_cell(work, desk, message["value"])
        case "known_score":
            desk.cohort.set_known_score(int(message["value"]), int(message["chosen"]) if message["chosen"] else None)
            desk.typed_known_scores = True

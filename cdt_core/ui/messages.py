"""Turning what the browser sent into commands, and then doing what the widgets asked for."""

from collections.abc import Iterable
from functools import partial

from cdt_core.review import pad
from cdt_core.review.cohort_view import CohortView
from cdt_core.review.workspace import Workspace
from cdt_core.ui.cohort import agreement, queue
from cdt_core.ui.frame import links, patient_view, widgets
from cdt_core.ui.frame.transport import Message
from cdt_core.ui.learn import pointing
from cdt_core.ui.process import stroke_switches
from cdt_core.ui.score import cropping, editor, filing, judging, stages

# The browser sends these by itself, so they do not show that the user has gone on to something else.
_NOT_A_PERSONS = ("arrived", "not_arrived")


def act_on(work: Workspace, messages: Iterable[Message]) -> None:
    """What was typed comes first, then the messages, and last the press that brought them."""
    widgets.take_missed_changes(work)
    messages = list(messages)
    if work.to_do or work.to_do_first or any(message["kind"] not in _NOT_A_PERSONS for message in messages):
        work.drop_seen_notices()
    work.to_do[:0] = [partial(_handle, work, message) for message in messages]
    work.catch_up()


def _handle(work: Workspace, message: Message) -> None:
    """A message names what was on the screen, and never reaches anything else."""
    kind = message["kind"]
    if work.ended:
        return  # the page says that the work is gone
    if kind in _HANDLERS:
        _HANDLERS[kind](work, message)
    elif kind in _FOR_PATIENTS and not work.for_teaching:
        _FOR_PATIENTS[kind](work, message)
    elif work.cohort_view and message["to"] == work.cohort_view.cohort.id:
        _handle_for_the_cohort(work, work.cohort_view, message)


def _take_strokes(work: Workspace, message: Message) -> None:
    pad.take_recording(work, message["to"], message["pad"], message["recording"], message["done"])


def _hear_of_delivery(work: Workspace, message: Message) -> None:
    work.hear_of_delivery(message["to"], arrived=message["kind"] == "arrived")


def _handle_for_the_cohort(work: Workspace, view: CohortView, message: Message) -> None:
    match message["kind"]:
        case "open_row":
            queue.open_from_the_table(work, view, int(message["value"]))
        case "open_cell":
            agreement.open_cell(work, view, message["value"])
        case "known_score":
            view.cohort.set_known_score(int(message["value"]), int(message["chosen"]) if message["chosen"] else None)
            view.typed_known_scores = True


_HANDLERS = {
    "arrived": _hear_of_delivery,
    "not_arrived": _hear_of_delivery,
    "strokes": _take_strokes,
    "link": links.follow,
    "point": pointing.take,
    "left_in_a_box": widgets.take_text_left_in_a_box,
    "erase": stroke_switches.take,
    "edit": editor.correct,
    "undo": editor.undo,
    "answer": judging.answer,
    "strike_out": judging.strike_out,
    "add_fault": judging.add_fault,
    "take_back": judging.take_back,
    "crop": cropping.read_again,
    "open_stage": stages.open_stage,
}
_FOR_PATIENTS = {
    "leave_patient_view": patient_view.leave,
    "details": filing.take_details,
    "sign": filing.sign,
    "download": filing.download,
    "copy_note": filing.copy_note,
}

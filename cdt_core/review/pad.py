"""What the patient is told, and what becomes of the strokes on a pad."""

from dataclasses import replace
from typing import Literal

import numpy as np

from cdt_core.clock.visit import Task, Visit
from cdt_core.drawing.drawing import Circle, Drawing
from cdt_core.errors import InputError
from cdt_core.io.stroke_json import from_record
from cdt_core.review import commands, copy_task, load
from cdt_core.review.encounter import Phrase, Recording
from cdt_core.review.refusals import Reason, Refusal, RefusedError
from cdt_core.review.sketchbook import Sketch
from cdt_core.review.unsaved import Kind, Loss
from cdt_core.review.workspace import Action, Notice, Workspace
from cdt_core.wording.patient import LANGUAGES

Sheet = Literal[Task, "sketch"]

PAD_PX = 600
# Of a recorded point, after its x and y.
_TIME_MS = 2
_PRESSURE = 3
_COPY_WAITS = (
    "The patient also drew the copy, which is kept. Once the first clock has a result, press “Add the copy” and "
    "“The patient draws it now”. The copy is then on the pad, ready to be handed in."
)


def words(work: Workspace, phrase: Phrase) -> str:
    """The clinician's own, or else the standard ones."""
    return work.encounter.own_words.get(phrase) or standard_words(work, phrase)


def standard_words(work: Workspace, phrase: Phrase) -> str:
    """In the patient's language, for the time that is asked for."""
    language = LANGUAGES[work.language]
    match phrase:
        case "done":
            return language.done
        case "hand_back":
            return language.hand_back
    return language.instruction(work.page_settings.time, work.printed_circle, phrase)


def hand_to_a_new_patient(work: Workspace) -> None:
    """On a blank pad. Wording that an earlier patient was given is theirs, whether or not they finished."""
    encounter = work.encounter
    given = encounter.words_given or {}
    wording = {phrase: text for phrase, text in encounter.own_words.items() if text != given.get(phrase)}

    def hand_over() -> None:
        for phrase, text in wording.items():
            work.do(commands.Reword(work.encounter.id, phrase, text))
        let_the_patient_draw(work, "command")

    work.new_clock(hand_over, also_lost=() if wording == encounter.own_words else (Loss(Kind.WORDING),))


def let_the_patient_draw(work: Workspace, task: Task) -> None:
    """Open the patient view, on whatever this patient has drawn for the task."""
    work.do(commands.HandOver(work.encounter.id))
    work.patient_view = task


def name_of(work: Workspace, sheet: Sheet) -> str:
    """Under which the browser keeps that sheet's strokes for this encounter. No two copies or sketches share one."""
    if sheet == "copy":
        return f"copy_{work.encounter.copy_pad_id}"
    if sheet == "sketch":
        return f"sketch_{work.sketchbook.pad_id}"
    return sheet


def recording_on(work: Workspace, sheet: Sheet) -> Recording | None:
    """What the server has of it."""
    if sheet == "sketch":
        return work.sketchbook.on_the_pad
    return work.encounter.recordings.get(sheet)


def take_recording(work: Workspace, encounter_id: str, name: str, recording: Recording, done: bool) -> None:
    """Keep the sheet of this `name` as it now stands, and score it if it is `done`."""
    if name == name_of(work, "sketch"):
        work.sketchbook.on_the_pad = recording
        if done:
            work.sketchbook.use_what_is_drawn(drawing_of(recording))
    elif encounter_id != work.encounter.id:
        return
    elif name == name_of(work, "command") and work.page is None:
        _take_the_command(work, recording, done)
    elif name == name_of(work, "copy") and not (work.encounter.is_paired or work.wants_copy):
        _take_the_copy(work, recording, done)
    elif not done:  # a second Done is only a double press
        raise RefusedError(Refusal(Reason.ALREADY_SCORED))


def send_to_score(work: Workspace, sketch: Sketch, then: Action) -> None:
    """As a new clock. One that was drawn here has a date, and counts as unsaved there too."""

    def score() -> None:
        if sketch.recording:
            work.do(commands.Draw(work.encounter.id, "command", sketch.recording))
        load.turn_to(work, load.source_of(sketch.drawing, "sample", sketch.name), 1)
        then()

    work.new_clock(score)


def _take_the_command(work: Workspace, recording: Recording, done: bool) -> None:
    before = work.encounter.details
    after = work.do(commands.Draw(work.encounter.id, "command", recording)).details
    if (before.reference, before.notes) != (after.reference, after.notes):
        work.news = Notice("This is a new drawing, so it does not have the details that were typed for the last.")
    if not done:
        return
    # Wording can arrive after the last stroke, as its box is left for the button. It goes on this patient's record.
    work.do(commands.HandOver(work.encounter.id))
    source = load.source_of(_on_its_circle(work, recording), "pad", "From the pad")
    if work.patient_view or work.encounter.own_words:
        source = replace(source, visit=_words_shown(work, "command"))
    load.turn_to(work, source, 1)
    if work.patient_view:
        # After a blank sheet, the clinician must first say what became of the command. web/sheets.js foresees this.
        work.patient_view = "copy" if work.copy_follows and recording["strokes"] else "hand_back"


def _take_the_copy(work: Workspace, recording: Recording, done: bool) -> None:
    work.do(commands.Draw(work.encounter.id, "copy", recording))
    if not done:
        return
    if work.patient_view:
        work.patient_view = "hand_back"
    if not work.encounter.cases:
        # The command could not be read, or holds several clocks, so there is nothing yet to pair the copy with.
        if recording["strokes"]:
            raise InputError(_COPY_WAITS)
        return
    source = load.source_of(_on_its_circle(work, recording), "pad", "The copy, from the pad")
    copy_task.take_from(work, replace(source, visit=_words_shown(work, "copy")))
    if work.encounter.is_paired:
        work.show(work.encounter, work.encounter.cases[0])


def _words_shown(work: Workspace, task: Task) -> Visit:
    return Visit(
        language=work.language,
        instruction=words(work, task),
        done_text=words(work, "done"),
        hand_back_text=words(work, "hand_back"),
    )


def _on_its_circle(work: Workspace, recording: Recording) -> Drawing:
    drawing = drawing_of(recording)
    if not work.printed_circle:
        return drawing
    return replace(drawing, printed_circle=Circle(PAD_PX / 2, PAD_PX / 2, recording["circleRadius"]))


def drawing_of(recording: Recording) -> Drawing:
    """Its time starts at the first stroke. Only a pen's pressure means anything."""
    strokes, rows = recording["strokes"], []
    for stroke in strokes:
        table = np.array(stroke["points"], float).T
        table[_TIME_MS] -= strokes[0]["points"][0][_TIME_MS]
        rows.append(table if stroke["device"] == "pen" else table[:_PRESSURE])
    devices = dict.fromkeys(stroke["device"] for stroke in strokes)
    return from_record({"drawing": rows, "device": " and ".join(devices), "undone_strokes": recording["discarded"]})

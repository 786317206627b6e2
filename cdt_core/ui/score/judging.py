"""Answering a question, and adding or striking out a fault. web/questions.js and web/faults.js are its other half."""

from dataclasses import asdict, dataclass, field

from cdt_core.case.case import Case
from cdt_core.clock.judgements import Judgement
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.clock.statements import Fault
from cdt_core.clock.time import ClockTime
from cdt_core.review import commands
from cdt_core.review.questions import Question
from cdt_core.review.workspace import Workspace
from cdt_core.scoring.listed_faults import LISTED_FAULTS, ListedFault, in_own_words, struck_out
from cdt_core.ui.frame.transport import Message
from cdt_core.wording.faults import added_sentence, fault_kind_of, fault_text
from cdt_core.wording.verdict import LEVEL_WORDS


@dataclass(frozen=True)
class Action:
    """A button's `label`, and the `message` that it sends."""

    label: str
    message: Message = field(hash=False)


def against(fault: Fault, case: Case) -> Action:
    """The rules' fault is struck out. A clinician's own is removed."""
    if fault.added:
        for judgement in reversed(case.judgements):
            is_its_source = judgement.adds and (judgement.code, judgement.words) == (fault.code, fault.own_words)
            if is_its_source and set(fault.numerals) <= set(judgement.numerals):
                return Action("Remove", {"kind": "take_back", "judgement": repr(judgement)})
    message = {"kind": "strike_out", "code": fault.code, "numerals": fault.numerals, "words": fault_text(fault)}
    return Action("Strike out", message)


def restoring(judgement: Judgement) -> Action:
    """For a fault that was struck out."""
    return Action("Restore", {"kind": "take_back", "judgement": repr(judgement)})


def shown_question(question: Question) -> dict[str, object]:
    """As web/questions.js takes it."""
    numeral = question.numeral
    return {
        "key": question.key,
        "text": question.text,
        "decisive": question.decisive,
        "answers": [{"key": answer.key, "label": answer.label} for answer in question.answers],
        "spots": [asdict(spot) for spot in question.spots],
        "around": [asdict(spot) for spot in question.around],
        "numeralSize": max(numeral.width, numeral.height) if numeral else 0,
    }


def choices() -> dict[str, object]:
    """What can be added, as web/faults.js takes it."""
    listed = [
        {"key": key, "label": _label(fault), "needsNumerals": fault.needs_numerals}
        for key, fault in LISTED_FAULTS.items()
    ]
    scores = {score: f"{score}: {words}" for score, words in LEVEL_WORDS.items() if score != SHULMAN_1993.best}
    return {"listed": listed, "scores": scores}


def _label(fault: ListedFault) -> str:
    if fault.needs_numerals:
        return f"{fault_kind_of(fault.code).capitalize()}…"
    return added_sentence(fault.code, {**fault.values, "minor": SHULMAN_1993.passes(fault.level)}).removesuffix(".")


def answer(work: Workspace, message: Message) -> None:
    """The browser's press of an answer."""
    work.do(commands.AnswerQuestion(message["to"], message["case"], message["question"], message["answer"]))


def strike_out(work: Workspace, message: Message) -> None:
    """The message has the fault and the time as they were on the screen."""
    time = ClockTime.parse(message["time"])
    judgement = struck_out(message["code"], tuple(message["numerals"]), message["words"], time)
    work.do(commands.Judge(message["to"], message["case"], judgement))


def add_fault(work: Workspace, message: Message) -> None:
    """From the list, or else in the clinician's own words."""
    if listed := LISTED_FAULTS.get(message["listed"]):
        judgement = listed.added(ClockTime.parse(message["time"]), tuple(message["numerals"]))
    else:
        judgement = in_own_words(message["words"], message["score"])
    work.do(commands.Judge(message["to"], message["case"], judgement))


def take_back(work: Workspace, message: Message) -> None:
    """A second press finds nothing left to take back."""
    held = work.encounter.held(message["case"])
    for judgement in held.case.judgements if held else ():
        if repr(judgement) == message["judgement"]:
            work.do(commands.TakeBack(message["to"], message["case"], judgement))
